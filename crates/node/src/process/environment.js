// `process.env` and the working directory.

const natives = native('process');
const { launch } = require('node/process/options');

const isMainThread = launch.entry !== 'worker';
const variables = {};
const pairs = launch.environment ?? natives.environment();
for (let i = 0; i < pairs.length; i += 2) store(pairs[i], pairs[i + 1]);

function store(name, value) {
  if (name in variables)
    Object.defineProperty(variables, name, { value, writable: true, enumerable: true, configurable: true });
  else variables[name] = value;
}

function set(name, value) {
  // A template literal refuses a symbol, as Node does.
  const [key, text] = [`${name}`, `${value}`];
  if (key === '') return true;
  store(key, text);
  if (isMainThread) natives.setEnv(key, text);
  return true;
}

function refuseDescriptor(reason) {
  throw require('runtime/errors').codedError(
    TypeError,
    'ERR_INVALID_OBJECT_DEFINE_PROPERTY',
    `'process.env' ${reason}`,
  );
}

// Reads have no trap, so they cost little more than those of a plain object.
exports.env = new Proxy(variables, {
  set: (_, name, value) => set(name, value),
  defineProperty(_, name, descriptor) {
    if (descriptor.get || descriptor.set) refuseDescriptor('does not accept an accessor(getter/setter) descriptor');
    if (!('value' in descriptor && descriptor.configurable && descriptor.writable && descriptor.enumerable)) {
      refuseDescriptor('only accepts a configurable, writable, and enumerable data descriptor');
    }
    return set(name, descriptor.value);
  },
  deleteProperty(_, name) {
    if (isMainThread && typeof name === 'string') natives.setEnv(name, undefined);
    return delete variables[name];
  },
});

let directory;

exports.cwd = function cwd() {
  // Only the main thread can change it, so only there is it known not to have changed.
  if (directory === undefined || !isMainThread) directory = natives.cwd();
  return directory;
};

exports.chdir = function chdir(path) {
  require('runtime/validate').validateString(path, 'directory');
  if (!isMainThread) throw require('node/worker_threads/errors').unsupportedInWorker('process.chdir()');
  natives.chdir(path);
  directory = undefined;
};

exports.readEnvFile = (path) =>
  require('node/util').parseEnv(
    require('node/fs')
      .readFileSync(path, 'utf8')
      .replace(/^\uFEFF/, ''),
  );

exports.loadEnvFile = function loadEnvFile(path = '.env') {
  for (const [name, value] of Object.entries(exports.readEnvFile(path)))
    if (!Object.hasOwn(variables, name)) set(name, value);
};
