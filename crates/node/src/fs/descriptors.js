// Operations on file descriptors: opening, closing, and moving bytes.

const { Buffer } = require('node/buffer');
const { BYTES_OR_TEXT, NO_OPTIONS, toFd, toFlags, toMode, toPath } = require('node/fs/arguments');
const { copyBytes } = native('buffer');
const binding = native('fs');

const errors = () => require('runtime/errors');
const validate = () => require('runtime/validate');

const CURRENT_POSITION = -1;
const DEFAULT_READ_SIZE = 16384;

function toOffset(offset) {
  if (offset === undefined || offset === null) return 0;
  if (!Number.isSafeInteger(offset) || offset < 0) validate().validateInteger(offset, 'offset', 0);
  return offset;
}

function checkLength(length, room) {
  if (length < 0) throw errors().outOfRange('length', '>= 0', length);
  if (length > room) throw errors().outOfRange('length', `<= ${room}`, length);
}

function toReadPosition(position, length) {
  if (position === undefined || position === null) return CURRENT_POSITION;
  if (typeof position === 'number') {
    if (!Number.isSafeInteger(position) || position < -1) validate().validateInteger(position, 'position', -1);
    return position;
  }
  if (typeof position !== 'bigint') throw errors().invalidArgType('position', ['integer', 'bigint'], position);
  const max = 2n ** 63n - 1n - BigInt(length);
  if (position < -1n || position > max) throw errors().outOfRange('position', `>= -1 && <= ${max}`, position);
  // Past 2^53 a number is inexact, so the digits go instead.
  return position <= Number.MAX_SAFE_INTEGER ? Number(position) : `${position}`;
}

const toLoosePosition = (position) => (Number.isSafeInteger(position) && position >= 0 ? position : CURRENT_POSITION);

function toRange(options) {
  if (options !== undefined && options !== null) validate().validateObject(options, 'options');
  return options ?? NO_OPTIONS;
}

function read(done, fd, buffer, offset, length, position) {
  const isShortForm = length === undefined && position === undefined;
  if (done !== undefined && isShortForm && offset === undefined && !ArrayBuffer.isView(buffer)) {
    const { buffer: target = Buffer.alloc(DEFAULT_READ_SIZE) } = toRange(buffer);
    validate().validateBuffer(target);
    return read(done, fd, target, buffer);
  }
  if (!ArrayBuffer.isView(buffer)) validate().validateBuffer(buffer);
  if (isShortForm || (typeof offset === 'object' && (offset !== null || done === undefined))) {
    const range = toRange(offset);
    const start = toOffset(range.offset);
    return read(
      done,
      fd,
      buffer,
      start,
      range.length === undefined ? buffer.byteLength - start : range.length,
      range.position ?? null,
    );
  }
  const descriptor = toFd(fd);
  const start = toOffset(offset);
  const size = length | 0;
  const from = toReadPosition(position, size);
  if (size === 0) return done === undefined ? 0 : process.nextTick(done, null, 0, buffer);
  if (buffer.byteLength === 0) throw errors().invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  checkLength(size, buffer.byteLength - start);
  const finish = done && ((error, count) => done(error, error ? 0 : count, buffer));
  return binding.read(finish, descriptor, buffer, start, size, from);
}

function checkBuffers(buffers) {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView)) {
    throw errors().invalidArgType('buffers', 'ArrayBufferView[]', buffers);
  }
}

const totalSize = (buffers) => buffers.reduce((sum, buffer) => sum + buffer.byteLength, 0);

function readv(done, fd, buffers, position) {
  const descriptor = toFd(fd);
  checkBuffers(buffers);
  const targets = [...buffers];
  const bytes = Buffer.allocUnsafe(totalSize(targets));
  const scatter = (count) => targets.reduce((used, target) => used + copyBytes(bytes, used, count, target, 0), 0);
  const finish = done && ((error, count) => done(error, error ? 0 : scatter(count), buffers));
  const count = binding.read(finish, descriptor, bytes, 0, bytes.length, toLoosePosition(position));
  return done ? undefined : scatter(count);
}

/** `data` is what the caller gave, and gets back. */
function writeFrom(done, fd, bytes, offset, length, position, data) {
  const finish = done && ((error, count) => done(error, error ? 0 : count, data));
  return binding.write(finish, fd, bytes, offset, length, toLoosePosition(position));
}

function write(done, fd, data, offset, length, position) {
  const descriptor = toFd(fd);
  if (typeof data === 'string') {
    const encoding = Buffer.isEncoding(length) ? length : 'utf8';
    if (encoding.toLowerCase() === 'hex' && data.length % 2 !== 0) {
      throw errors().invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
    }
    const bytes = Buffer.from(data, encoding);
    return writeFrom(done, descriptor, bytes, 0, bytes.length, offset, data);
  }
  if (!ArrayBuffer.isView(data)) throw errors().invalidArgType('buffer', BYTES_OR_TEXT, data);
  if (typeof offset === 'object') {
    const range = offset ?? NO_OPTIONS;
    return write(done, fd, data, toOffset(range.offset), range.length, range.position);
  }
  const start = toOffset(offset);
  if (start > data.byteLength) throw errors().outOfRange('offset', `<= ${data.byteLength}`, start);
  const size = typeof length === 'number' ? length : data.byteLength - start;
  checkLength(size, data.byteLength - start);
  if (size !== (size | 0)) validate().validateInt32(size, 'length', 0);
  return writeFrom(done, descriptor, data, start, size, position, data);
}

function writev(done, fd, buffers, position) {
  const descriptor = toFd(fd);
  checkBuffers(buffers);
  if (buffers.length === 0) return done === undefined ? 0 : process.nextTick(done, null, 0, buffers);
  const bytes = Buffer.allocUnsafe(totalSize(buffers));
  buffers.reduce((used, buffer) => used + copyBytes(buffer, 0, Infinity, bytes, used), 0);
  return writeFrom(done, descriptor, bytes, 0, bytes.length, position, buffers);
}

function toLength(length = 0) {
  validate().validateInteger(length, 'len');
  return Math.max(length, 0);
}

const operations = {
  open: (done, path, flags, mode) => binding.open(done, toPath(path), toFlags(flags), toMode(mode, 0o666)),
  close: (done, fd) => binding.close(done, toFd(fd)),
  read,
  readv,
  write,
  writev,
  fsync: (done, fd) => binding.fsync(done, toFd(fd)),
  fdatasync: (done, fd) => binding.fdatasync(done, toFd(fd)),
  ftruncate: (done, fd, length) => binding.truncate(done, toFd(fd), toLength(length)),
  truncate: (done, path, length) => binding.truncate(done, toPath(path), toLength(length)),
};

operations.truncate.checkBeforeCallback = toLength;
operations.ftruncate.checkBeforeCallback = toLength;

module.exports = { CURRENT_POSITION, operations };
