// Operations on the entries of directories: making, listing, linking, moving, copying and removing them.

const { NO_OPTIONS, booleanOption, compoundError, decodeName, pathText, toFlagBits, toMode, toOptions, toPath } =
  require('node/fs/arguments');
const { converted, pause, promised, runSteps, step } = require('node/fs/forms');
const binding = native('fs');

const validate = () => require('runtime/validate');
const resolve = (path) => require('node/path/posix').resolve(path);

const RETRIED_CODES = ['EBUSY', 'EMFILE', 'ENFILE', 'ENOTEMPTY', 'EPERM'];

/** Runs a native that answers with a name. */
function naming(done, operation, path, encoding, flag) {
  return converted(
    done,
    (next) => operation(next, path, flag),
    (name) => decodeName(name, encoding),
  );
}

function mkdir(done, path, given) {
  const isMode = typeof given === 'number' || typeof given === 'string';
  const options = isMode ? NO_OPTIONS : given || NO_OPTIONS;
  const { recursive = false } = options;
  validate().validateBoolean(recursive, 'options.recursive');
  const mode = isMode ? toMode(given) : toMode(options.mode, 0o777, 'options.mode');
  if (!recursive) return binding.mkdir(done, toPath(path), mode);
  return converted(
    done,
    (next) => binding.mkdirAll(next, toPath(path), mode),
    (firstMade) => (firstMade ? decodeName(firstMade) : undefined),
  );
}

let hasWarnedOfTemplate = false;

/** The start of a temporary name. */
function toPrefix(prefix) {
  const path = toPath(prefix, 'prefix');
  if (!hasWarnedOfTemplate && pathText(path).endsWith('X')) {
    hasWarnedOfTemplate = true;
    process.emitWarning(
      'mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html',
    );
  }
  return path;
}

function mkdtemp(done, prefix, options) {
  const { encoding } = toOptions(options);
  return naming(done, binding.mkdtemp, toPrefix(prefix), encoding);
}

function mkdtempDisposable(done, prefix, options) {
  const cwd = process.cwd();
  const toDisposable = (path) => {
    const absolute = require('node/path/posix').resolve(cwd, pathText(path));
    const everything = { recursive: true, force: true };
    if (done === undefined) {
      const remove = () => rm(undefined, absolute, everything);
      return { path, remove, [Symbol.dispose]: remove };
    }
    const remove = () => promised(rm, absolute, everything);
    return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
  };
  return converted(done, (next) => mkdtemp(next, prefix, options), toDisposable);
}

function readdir(done, path, given) {
  const options = toOptions(given);
  const { encoding, withFileTypes } = options;
  const directory = toPath(path);
  const recursive = booleanOption(options, 'recursive');
  return converted(
    done,
    (next) => binding.readdir(next, directory, recursive),
    (listing) => {
      const { toDirents, toNames } = require('node/fs/dirent');
      return withFileTypes ? toDirents(listing, directory, encoding) : toNames(listing, encoding);
    },
  );
}

function rmdir(done, path, options) {
  const directory = toPath(path);
  if (options?.recursive !== undefined) {
    throw require('runtime/errors').invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
  }
  if (options !== undefined) validate().validateObject(options, 'options');
  return binding.rmdir(done, directory);
}

function* removeSteps(path, { force, recursive, maxRetries, retryDelay }) {
  for (let attempt = 1; ; attempt++) {
    try {
      return yield step(binding.remove, path, recursive);
    } catch (error) {
      if (error.code === 'ENOENT' && force) return;
      if (error.code === 'EISDIR' && !recursive) {
        throw compoundError('ERR_FS_EISDIR', 'Path is a directory', {
          code: 'EISDIR',
          message: 'is a directory',
          path,
          syscall: 'rm',
        });
      }
      if (attempt > maxRetries || !RETRIED_CODES.includes(error.code)) throw error;
    }
    yield step(pause, attempt * retryDelay);
  }
}

function rm(done, path, given = NO_OPTIONS) {
  const target = toPath(path);
  validate().validateObject(given, 'options');
  const options = { force: false, recursive: false, retryDelay: 100, maxRetries: 0, ...given };
  validate().validateBoolean(options.force, 'options.force');
  validate().validateBoolean(options.recursive, 'options.recursive');
  validate().validateInt32(options.retryDelay, 'options.retryDelay', 0);
  validate().validateUint32(options.maxRetries, 'options.maxRetries');
  return runSteps(done, removeSteps(target, options));
}

function realpath(done, path, options) {
  const { encoding } = toOptions(options);
  const isText = typeof path !== 'object' || path === null || ArrayBuffer.isView(path);
  // Unlike the system's, this form takes `..` to cancel the name before it, even that of a link.
  return naming(done, binding.realpath, resolve(toPath(isText ? `${path}` : path)), encoding, false);
}

function realpathNative(done, path, options) {
  const { encoding } = toOptions(options);
  return naming(done, binding.realpath, toPath(path), encoding, true);
}

const operations = {
  mkdir,
  mkdtemp,
  readdir,
  realpath,
  rm,
  rmdir,
  unlink: (done, path) => binding.unlink(done, toPath(path)),
  rename: (done, from, to) => binding.rename(done, toPath(from, 'oldPath'), toPath(to, 'newPath')),
  link: (done, from, to) => binding.link(done, toPath(from, 'existingPath'), toPath(to, 'newPath')),
  copyFile: (done, from, to, mode) => binding.copyFile(done, toPath(from, 'src'), toPath(to, 'dest'), toFlagBits(mode)),
  symlink(done, target, path, type) {
    validate().validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
    return binding.symlink(done, toPath(target, 'target'), toPath(path));
  },
  readlink(done, path, options) {
    const { encoding } = toOptions(options);
    return naming(done, binding.readlink, toPath(path), encoding);
  },
};

module.exports = { internal: { mkdtempDisposable, realpathNative, toPrefix }, operations };
