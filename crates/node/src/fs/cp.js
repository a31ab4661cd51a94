// fs.cp: copies a file, a link or a whole tree.

const { invalidReturnValue } = require('runtime/errors');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('runtime/validate');
const { compoundError, pathText, toPath } = require('node/fs/arguments');
const forms = require('node/fs/forms');
const { fromLossless, toLossless } = require('node/fs/lossless');
const {
  chmod,
  copyFile,
  lstat,
  mkdir,
  readdir,
  readlink,
  stat,
  symlink,
  unlink,
  utimes,
} = require('node/fs/operations');
const { dirname, isAbsolute, join, resolve } = require('node/path/posix');

const DEFAULTS = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

/** The summary and system code of each refusal. */
const REFUSALS = {
  ERR_FS_CP_EINVAL: ['Invalid src or dest', 'EINVAL'],
  ERR_FS_CP_DIR_TO_NON_DIR: ['Cannot overwrite non-directory with directory', 'EISDIR'],
  ERR_FS_CP_NON_DIR_TO_DIR: ['Cannot overwrite directory with non-directory', 'ENOTDIR'],
  ERR_FS_CP_EEXIST: ['Target already exists', 'EEXIST'],
  ERR_FS_CP_SOCKET: ['Cannot copy a socket file', 'EINVAL'],
  ERR_FS_CP_FIFO_PIPE: ['Cannot copy a FIFO pipe', 'EINVAL'],
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ['Cannot overwrite symlink in subdirectory of self', 'EINVAL'],
  ERR_FS_EISDIR: ['Path is a directory', 'EISDIR'],
};

/** Paths are lossless text in this file, so that any name can be copied. */
const step = (operation, a, b, c) => forms.step(operation, fromLossless(a), fromLossless(b), c);
const shown = (path) => pathText(fromLossless(path));

function* linkTarget(path) {
  return toLossless(yield step(readlink, path, 'buffer'));
}

function refusal(code, message, path) {
  const [summary, systemCode] = REFUSALS[code];
  return compoundError(code, summary, { message, path, syscall: 'cp', code: systemCode });
}

const intoItself = (from, to, path) =>
  refusal('ERR_FS_CP_EINVAL', `cannot copy ${from} to a subdirectory of self ${to}`, path);
const isWithin = (outer, inner) => join(resolve(inner), '/').startsWith(join(resolve(outer), '/'));
const isSameFile = (a, b) => a.ino === b.ino && a.dev === b.dev;

function* statusIfAny(status, path) {
  try {
    return yield step(status, path, { bigint: true });
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
  }
}

function askFilter(done, filter, from, to) {
  const answer = filter(from, to);
  if (done !== undefined) Promise.resolve(answer).then((wanted) => done(null, wanted), done);
  else if (answer instanceof Promise) throw invalidReturnValue('boolean', 'filter', answer);
  return answer;
}

/** The status of both ends, or undefined if the filter leaves this entry out. With `isVacant`, `to` cannot exist. */
function* examine(from, to, options, isVacant = false) {
  if (options.filter && !(yield step(askFilter, options.filter, shown(from), shown(to)))) return undefined;
  const status = options.dereference ? stat : lstat;
  const source = yield step(status, from, { bigint: !isVacant });
  const existing = isVacant ? undefined : yield* statusIfAny(status, to);
  if (existing && isSameFile(source, existing))
    throw refusal('ERR_FS_CP_EINVAL', 'src and dest cannot be the same', to);
  if (existing && source.isDirectory() !== existing.isDirectory()) {
    throw source.isDirectory()
      ? refusal('ERR_FS_CP_DIR_TO_NON_DIR', `cannot overwrite non-directory ${to} with directory ${from}`, to)
      : refusal('ERR_FS_CP_NON_DIR_TO_DIR', `cannot overwrite directory ${to} with non-directory ${from}`, to);
  }
  if (source.isDirectory() && isWithin(from, to)) throw intoItself(from, to, to);
  return { from, to, source, existing };
}

function* keepTimes({ from, to }) {
  const { atime, mtime } = yield step(stat, from);
  yield step(utimes, to, atime, mtime);
}

function* copyDirectory(entry, options) {
  const { from, to, source, existing } = entry;
  if (!options.recursive) throw refusal('ERR_FS_EISDIR', `${from} is a directory (not copied)`, from);
  if (!existing) yield step(mkdir, to);
  else if (options.refusesExistingDirectory) throw refusal('ERR_FS_CP_EEXIST', `${to} already exists`, to);
  for (const name of (yield step(readdir, from, 'buffer')).map(toLossless)) {
    const child = yield* examine(join(from, name), join(to, name), options, !existing && !options.filter);
    if (child) yield* copyEntry(child, options);
  }
  if (options.preserveTimestamps) yield* keepTimes(entry);
  if (!existing) yield step(chmod, to, Number(source.mode));
}

function* copyLink({ from, to, existing }, options) {
  const written = yield* linkTarget(from);
  const target = options.verbatimSymlinks ? written : resolve(dirname(from), written);
  if (existing?.isSymbolicLink()) {
    const oldTarget = resolve(dirname(to), yield* linkTarget(to));
    const isRepeat = options.mayRepeatLinks && !isAbsolute(written) && oldTarget === resolve(dirname(to), target);
    if (!isRepeat && (yield* statusIfAny(stat, from))?.isDirectory()) {
      if (isWithin(target, oldTarget)) throw intoItself(target, oldTarget, to);
      if (isWithin(oldTarget, target)) {
        throw refusal('ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY', `cannot overwrite ${oldTarget} with ${target}`, to);
      }
    }
    yield step(unlink, to);
  }
  yield step(symlink, target, to);
}

function* copyEntry(entry, options) {
  const { from, to, source, existing } = entry;
  if (source.isDirectory()) return yield* copyDirectory(entry, options);
  if (source.isSymbolicLink()) return yield* copyLink(entry, options);
  if (source.isSocket()) throw refusal('ERR_FS_CP_SOCKET', `cannot copy a socket file: ${to}`, to);
  if (source.isFIFO()) throw refusal('ERR_FS_CP_FIFO_PIPE', `cannot copy a FIFO pipe: ${to}`, to);
  if (existing && !options.force) {
    if (options.errorOnExist) throw refusal('ERR_FS_CP_EEXIST', `${to} already exists`, to);
    return;
  }
  if (existing) yield step(unlink, to);
  yield step(copyFile, from, to, options.mode);
  if (options.preserveTimestamps) yield* keepTimes(entry);
}

function* copy(from, to, options) {
  const entry = yield* examine(from, to, options);
  if (!entry) return;
  // A link among the destination's parents may lead back into the source.
  const sourceParent = resolve(dirname(from));
  for (let parent = resolve(dirname(to)); parent !== sourceParent && parent !== '/'; parent = dirname(parent)) {
    const status = yield* statusIfAny(stat, parent);
    if (status && isSameFile(status, entry.source)) throw intoItself(from, to, to);
  }
  yield step(mkdir, dirname(to), { recursive: true });
  yield* copyEntry(entry, options);
}

module.exports = function cp(done, source, destination, given = {}) {
  validateObject(given, 'options');
  const options = { ...DEFAULTS, ...given };
  for (const name in DEFAULTS) validateBoolean(options[name], `options.${name}`);
  validateInteger(options.mode ?? 0, 'mode', 0, 7);
  if (options.dereference && options.verbatimSymlinks) {
    throw require('node/util/errors').incompatibleOptions('dereference', 'verbatimSymlinks');
  }
  if (options.filter !== undefined) validateFunction(options.filter, 'options.filter');
  // In these two, Node's blocking and asynchronous forms differ.
  options.mayRepeatLinks = done === undefined && options.filter === undefined;
  options.refusesExistingDirectory = done !== undefined && options.errorOnExist && !options.force;
  return forms.runSteps(
    done,
    copy(toLossless(toPath(source, 'src')), toLossless(toPath(destination, 'dest')), options),
  );
};
