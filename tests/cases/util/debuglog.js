const { spawnSync } = require('node:child_process');

const source = `for (const name of ['app', 'lib-a', 'other']) {
  const log = require('node:util').debuglog(name);
  log('%s is', name, log.enabled);
}`;
const { stderr, pid } = spawnSync(process.execPath, ['-e', source], {
  env: { NODE_DEBUG: 'APP,lib*' },
  encoding: 'utf8',
});
console.log(stderr.replaceAll(pid, 'PID'));
