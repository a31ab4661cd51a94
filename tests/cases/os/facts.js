const fs = require('node:fs');
const os = require('node:os');
const attempt = require('../fixtures/attempt');

const kernel = (name) => fs.readFileSync(`/proc/sys/kernel/${name}`, 'utf8').trim();
console.log(
  os.type(),
  os.platform(),
  JSON.stringify(os.EOL),
  os.hostname() === kernel('hostname'),
  os.release() === kernel('osrelease'),
);
console.log(
  os.totalmem() > os.freemem(),
  os.uptime() > 0,
  os.loadavg().length,
  os.availableParallelism() <= os.cpus().length,
);
console.log(
  Object.keys(os.cpus()[0]),
  Object.keys(os.cpus()[0].times),
  Object.keys(os.userInfo()),
  os.userInfo().uid === process.geteuid(),
);
console.log(os.networkInterfaces().lo[0]);
Object.assign(process.env, { TMPDIR: '/some/where/', HOME: '/home/someone' });
console.log(
  os.tmpdir(),
  os.homedir(),
  os.constants.signals.SIGTERM,
  os.constants.errno.ENOENT,
  require('node:constants').O_CREAT,
);
os.setPriority(19);
console.log(
  os.getPriority(),
  attempt(() => os.getPriority(2 ** 30)),
);
