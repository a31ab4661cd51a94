// readFile, writeFile and appendFile. A small file is one job; a large one gives up its thread between chunks.

const { codecOf } = require('runtime/encoding/codecs');
const { Buffer } = require('node/buffer');
const { asBuffer } = require('node/buffer/create');
const { BYTES_OR_TEXT, booleanOption, isFd, toFd, toFlags, toMode, toOptions, toPath } = require('node/fs/arguments');
const { CURRENT_POSITION } = require('node/fs/descriptors');
const { abortError, runSteps, step, throwIfAborted } = require('node/fs/forms');
const binding = native('fs');

const errors = () => require('runtime/errors');

const CHUNK_SIZE = 512 * 1024;
const UNSIZED_CHUNK_SIZE = 64 * 1024;
const MAX_FILE_SIZE = 2 ** 31 - 1;

const toTarget = (file) => (isFd(file) ? toFd(file) : toPath(file));
const isText = (encoding) => encoding && encoding !== 'buffer';
const decoded = (bytes, encoding) => (isText(encoding) ? bytes.toString(encoding) : bytes);

function tooLarge(size) {
  return errors().codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', `File size (${size}) is greater than 2 GiB`);
}

function* fill(fd, bytes, limit, signal) {
  let used = 0;
  while (used < limit) {
    throwIfAborted(signal);
    const count = yield step(binding.read, fd, bytes, used, Math.min(limit - used, CHUNK_SIZE), CURRENT_POSITION);
    if (count === 0) break;
    used += count;
  }
  return used === bytes.length ? bytes : bytes.subarray(0, used);
}

function* readToEnd(fd, signal) {
  const chunks = [];
  let total = 0;
  do {
    const chunk = Buffer.alloc(UNSIZED_CHUNK_SIZE);
    chunks.push(yield* fill(fd, chunk, chunk.length, signal));
    total += chunks.at(-1).length;
    if (total > MAX_FILE_SIZE) throw tooLarge(total);
  } while (chunks.at(-1).length === UNSIZED_CHUNK_SIZE);
  return Buffer.concat(chunks);
}

/** For `options.buffer`: the caller's memory, or a function that gives memory for a size. */
function* readIntoGiven(fd, size, { buffer, signal }) {
  const name = typeof buffer === 'function' ? 'options.buffer()' : 'options.buffer';
  const given = typeof buffer === 'function' ? buffer(size) : buffer;
  require('runtime/validate').validateBuffer(given, name);
  const tooSmall = (reason) => errors().invalidArgValue(`${name}.byteLength`, given.byteLength, reason);
  if (size > given.byteLength) throw tooSmall(`is smaller than the file size of ${size} bytes`);
  const bytes = yield* fill(fd, asBuffer(given), size || given.byteLength, signal);
  if (size === 0 && (yield* fill(fd, Buffer.alloc(1), 1, signal)).length > 0) {
    throw tooSmall('is too small to contain the entire file');
  }
  return bytes;
}

/** Reads what one job would not: `size` is 0 when the file does not know its own. */
function* readInSteps([fd, size], isOwned, options) {
  try {
    if (size > MAX_FILE_SIZE) throw tooLarge(size);
    let bytes;
    if (options.buffer !== undefined) bytes = yield* readIntoGiven(fd, size, options);
    else if (size === 0) bytes = yield* readToEnd(fd, options.signal);
    else bytes = yield* fill(fd, Buffer.alloc(size), size, options.signal);
    return decoded(bytes, options.encoding);
  } finally {
    if (isOwned) yield step(binding.close, fd);
  }
}

function finishRead(done, outcome, isOwned, options) {
  if (Array.isArray(outcome)) return runSteps(done, readInSteps(outcome, isOwned, options));
  if (done === undefined) return outcome;
  if (options.signal?.aborted) done(abortError(options.signal));
  else done(null, outcome);
}

function readFile(done, file, given) {
  const options = toOptions(given);
  const { buffer, signal } = options;
  if (buffer !== undefined && typeof buffer !== 'function' && !ArrayBuffer.isView(buffer)) {
    throw errors().invalidArgType('options.buffer', ['Buffer', 'TypedArray', 'DataView', 'Function'], buffer);
  }
  if (done !== undefined && signal?.aborted) return done(abortError(signal));
  const target = toTarget(file);
  const isOwned = typeof target !== 'number';
  const flags = toFlags(options.flag);
  // As in Node, measuring and reading an open file are separate jobs.
  const limit =
    buffer !== undefined || (done !== undefined && !isOwned) ? 0 : done === undefined ? MAX_FILE_SIZE : CHUNK_SIZE;
  const codec = isText(options.encoding) ? codecOf(options.encoding) : undefined;
  if (done === undefined)
    return finishRead(done, binding.readFile(done, target, flags, limit, codec), isOwned, options);
  binding.readFile(
    (error, outcome) => (error ? done(error) : finishRead(done, outcome, isOwned, options)),
    target,
    flags,
    limit,
    codec,
  );
}

/** A view, or text that the native encodes as UTF-8. */
function toData(data, encoding) {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== 'string') throw errors().invalidArgType('data', BYTES_OR_TEXT, data);
  return !encoding || encoding === 'utf8' || encoding === 'utf-8' ? data : Buffer.from(data, encoding);
}

function store(done, file, data, given, defaultFlag) {
  const options = toOptions(given);
  const { signal } = options;
  const flush = booleanOption(options, 'flush');
  const mode = toMode(options.mode, 0o666);
  const contents = toData(data, options.encoding);
  let finish = done;
  if (done !== undefined && signal !== undefined) {
    if (signal.aborted) return done(abortError(signal));
    finish = (error) => done(error ?? (signal.aborted ? abortError(signal) : null));
  }
  if (flush)
    return runSteps(finish, storeAndFlush(toTarget(file), contents, toFlags(options.flag || defaultFlag), mode));
  return binding.writeFile(finish, toTarget(file), contents, toFlags(options.flag || defaultFlag), mode);
}

function* storeAndFlush(target, contents, flags, mode) {
  const fs = require('node/fs');
  const fd = typeof target === 'number' ? target : yield step(binding.open, target, flags, mode);
  try {
    yield step(binding.writeFile, fd, contents, flags, mode);
    // Through the module, where programs watch for it.
    yield (done) => (done === undefined ? fs.fsyncSync(fd) : fs.fsync(fd, done));
  } finally {
    if (fd !== target) yield step(binding.close, fd);
  }
}

const operations = {
  readFile,
  writeFile: (done, file, data, options) => store(done, file, data, options, 'w'),
  appendFile: (done, file, data, options) => store(done, file, data, options, 'a'),
};

module.exports = { operations };
