// Operations that read or change what the file system knows about a file: status, permissions, owner and times.

const { NO_OPTIONS, toFd, toFlagBits, toMode, toPath, toSeconds } = require('node/fs/arguments');
const { abortError, converted } = require('node/fs/forms');
const { StatFs, toStats } = require('node/fs/stats');
const binding = native('fs');

const FOLLOW = true;
const NO_FOLLOW = false;

/** `target` is a path or a descriptor, here and below. */
function status(done, target, follow, given) {
  const options = given ?? NO_OPTIONS;
  const bigint = options.bigint === true;
  // Only lstatSync, not lstat, knows this option.
  const mayBeMissing = options.throwIfNoEntry === false && (follow || done === undefined);
  if (done === undefined) return toStats(binding.stat(undefined, target, follow, bigint, mayBeMissing));
  const { signal } = options;
  if (signal !== undefined) {
    require('runtime/validate').validateAbortSignal(signal, 'options.signal');
    if (signal.aborted) return done(abortError(signal));
  }
  const finish = (error, fields) => {
    if (signal?.aborted) done(abortError(signal));
    else if (error) done(error);
    else done(null, toStats(fields));
  };
  binding.stat(finish, target, follow, bigint, mayBeMissing);
}

function toId(id, name) {
  require('runtime/validate').validateInteger(id, name, -1, 0xffffffff);
  return id >>> 0;
}

let hasWarnedOfExistsType = false;

function exists(path) {
  let checked;
  try {
    checked = toPath(path);
  } catch (error) {
    if (error.code === 'ERR_INVALID_ARG_TYPE' && !hasWarnedOfExistsType) {
      hasWarnedOfExistsType = true;
      process.emitWarning(
        'Passing invalid argument types to fs.existsSync is deprecated',
        'DeprecationWarning',
        'DEP0187',
      );
    }
    return false;
  }
  return binding.exists(checked);
}

const operations = {
  access: (done, path, mode) => binding.access(done, toPath(path), toFlagBits(mode)),

  stat: (done, path, options) => status(done, toPath(path), FOLLOW, options),
  lstat: (done, path, options) => status(done, toPath(path), NO_FOLLOW, options),
  fstat: (done, fd, options) => status(done, toFd(fd), FOLLOW, options),
  statfs: (done, path, options) =>
    converted(
      done,
      (next) => binding.statfs(next, toPath(path), options?.bigint === true),
      (fields) => new StatFs(fields),
    ),

  chmod: (done, path, mode) => binding.chmod(done, toPath(path), toMode(mode)),
  fchmod(done, fd, mode) {
    const bits = toMode(mode);
    return binding.chmod(done, toFd(fd), bits);
  },

  chown: (done, path, uid, gid) => binding.chown(done, toPath(path), FOLLOW, toId(uid, 'uid'), toId(gid, 'gid')),
  lchown: (done, path, uid, gid) => binding.chown(done, toPath(path), NO_FOLLOW, toId(uid, 'uid'), toId(gid, 'gid')),
  fchown: (done, fd, uid, gid) => binding.chown(done, toFd(fd), FOLLOW, toId(uid, 'uid'), toId(gid, 'gid')),

  utimes: (done, path, atime, mtime) => binding.utimes(done, toPath(path), FOLLOW, toSeconds(atime), toSeconds(mtime)),
  lutimes: (done, path, atime, mtime) =>
    binding.utimes(done, toPath(path), NO_FOLLOW, toSeconds(atime), toSeconds(mtime)),
  futimes: (done, fd, atime, mtime) =>
    binding.utimes(done, toFd(fd), FOLLOW, toSeconds(atime, 'atime'), toSeconds(mtime, 'mtime')),
};

operations.fchmod.checkBeforeCallback = (mode) => toMode(mode);
operations.fchown.checkBeforeCallback = (uid, gid) => toId(uid, 'uid') + toId(gid, 'gid');

module.exports = { internal: { exists }, operations };
