// node:os.

const binding = native('os');

const validate = () => require('runtime/validate');

/** Runs a native, and gives a failure the shape that node:os has for it. */
function checked(syscall, call) {
  try {
    return call();
  } catch ({ errno }) {
    throw require('node/util/errors').systemError('ERR_SYSTEM_ERROR', 'A system error occurred', { errno, syscall });
  }
}

function userInfo(options) {
  const encoding = options?.encoding;
  const [uid, gid, names] = checked('uv_os_get_passwd', binding.currentUser);
  const { decodeName } = require('node/fs/arguments');
  const isKnown = encoding === 'buffer' || require('node/buffer').Buffer.isEncoding(encoding);
  const [username, homedir, shell] = names.map((name) => decodeName(name, isKnown ? encoding : 'utf8'));
  return { __proto__: null, uid, gid, username, homedir, shell };
}

function cpus() {
  return binding.cpus().map(([model, speed, [user, nice, sys, idle, irq]]) => ({
    model,
    speed,
    times: { user, nice, sys, idle, irq },
  }));
}

function networkInterfaces() {
  const interfaces = {};
  for (const [name, [address, netmask, prefix], mac, internal, scopeid] of checked(
    'uv_interface_addresses',
    binding.interfaces,
  )) {
    const family = address.includes(':') ? 'IPv6' : 'IPv4';
    const entry = { address, netmask, family, mac, internal, cidr: `${address}/${prefix}` };
    interfaces[name] ??= [];
    interfaces[name].push(family === 'IPv6' ? { ...entry, scopeid } : entry);
  }
  return interfaces;
}

function tmpdir() {
  const { TMPDIR, TMP, TEMP } = process.env;
  const path = TMPDIR || TMP || TEMP || '/tmp';
  return path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path;
}

function getPriority(pid = 0) {
  validate().validateInt32(pid, 'pid');
  return checked('uv_os_getpriority', () => binding.priority(pid));
}

function setPriority(pid, priority) {
  if (priority === undefined) return setPriority(0, pid ?? null);
  validate().validateInt32(pid, 'pid');
  validate().validateInt32(priority, 'priority', -20, 19);
  checked('uv_os_setpriority', () => binding.setPriority(pid, priority));
}

/** Old programs write `${os.hostname}` without calling it. */
const facts = {
  arch: () => process.arch,
  availableParallelism: () => binding.parallelism(),
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  freemem: () => binding.memory()[1],
  homedir: () => process.env.HOME ?? userInfo().homedir,
  hostname: () => binding.systemNames()[1],
  machine: () => binding.systemNames()[4],
  platform: () => process.platform,
  release: () => binding.systemNames()[2],
  tmpdir,
  totalmem: () => binding.memory()[0],
  type: () => binding.systemNames()[0],
  uptime: () => binding.uptime(),
  version: () => binding.systemNames()[3],
};
for (const fact of Object.values(facts)) fact[Symbol.toPrimitive] = fact;

module.exports = {
  ...facts,
  cpus,
  getPriority,
  loadavg: () => binding.loadAverages(),
  networkInterfaces,
  setPriority,
  userInfo,
};

Object.defineProperties(module.exports, {
  constants: { get: () => require('node/os/constants'), enumerable: true },
  EOL: { value: '\n', enumerable: true, configurable: true },
  devNull: { value: '/dev/null', enumerable: true, configurable: true },
});
