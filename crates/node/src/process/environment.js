// `process.env` and the working directory.

const natives = native('process');
const { launch } = require('node/process/options');

const isMainThread = launch.entry !== 'worker';
/** Whether these are the process's own variables, and not a worker's copy. */
const isReal = launch.environment === undefined;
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
  if (isReal) natives.setEnv(key, text);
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
const traps = {
  set: (_, name, value) => set(name, value),
  defineProperty(_, name, descriptor) {
    if (descriptor.get || descriptor.set) refuseDescriptor('does not accept an accessor(getter/setter) descriptor');
    if (!('value' in descriptor && descriptor.configurable && descriptor.writable && descriptor.enumerable)) {
      refuseDescriptor('only accepts a configurable, writable, and enumerable data descriptor');
    }
    return set(name, descriptor.value);
  },
  deleteProperty(_, name) {
    if (isReal && typeof name === 'string') natives.setEnv(name, undefined);
    return delete variables[name];
  },
};
exports.env = new Proxy(variables, traps);

function refresh(name) {
  const value = typeof name === 'string' ? natives.getEnv(name) : undefined;
  if (value === undefined) delete variables[name];
  else store(name, value);
}

/** From now on another thread may change the variables, so each read asks afresh. */
exports.share = () => {
  if (!isReal) throw require('runtime/errors').notImplemented('SHARE_ENV from a worker that has its own environment');
  for (const trap of ['get', 'has', 'getOwnPropertyDescriptor']) {
    traps[trap] = (_, name) => {
      refresh(name);
      return Reflect[trap](variables, name);
    };
  }
  traps.ownKeys = () => natives.sharedEnvironment().filter((_, index) => index % 2 === 0);
};

let directory;

exports.cwd = function cwd() {
  // Only the main thread can change it, so only there is it known not to have changed.
  if (directory === undefined || !isMainThread) directory = natives.cwd();
  return directory;
};

exports.chdir = function chdir(path) {
  require('runtime/validate').validateString(path, 'directory');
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
