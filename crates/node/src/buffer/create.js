// The Buffer constructor and its static methods: every way to make a Buffer, and the pool that small ones share.

const { BASE64, BASE64URL, HEX, UTF8, UTF16LE, codecOf } = require('runtime/encoding/codecs');
const { encodeInto, utf8Length } = native('encoding');
const { bufferOfText, bufferWithin, compareBytes, copyBytes, copyOfPart, joinBytes, newBuffer, pin, setBufferClass } =
  native('buffer');
const { classOf } = native('introspect');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;
/** Joining in Rust costs more for each part, and spares clearing the memory first. */
const LONG_PART = 1024;
const MOST_JOINED = 1 << 16;
const BUFFER_TYPES = ['Buffer', 'Uint8Array'];

const errors = () => require('runtime/errors');
const validate = () => require('runtime/validate');
const isAnyArrayBuffer = (value) => require('runtime/types').isAnyArrayBuffer(value);
const isUint8Array = (value) =>
  ArrayBuffer.isView(value) && (value instanceof Uint8Array || classOf(value) === 'Uint8Array');
const setBytes = Uint8Array.prototype.set;

/** Makes Buffers with the arguments of Uint8Array and no checks. */
class RawBuffer extends Uint8Array {
  // biome-ignore lint/complexity/noUselessConstructor: the default one spreads its arguments, which is slower
  constructor(source, byteOffset, length) {
    super(source, byteOffset, length);
  }
}

let hasWarnedOfConstructor = false;

function warnOfConstructor() {
  const [caller] = require('runtime/errors/stack').callSites(1, Buffer);
  const isInPackage = /[\\/]node_modules[\\/]/.test(caller?.getFileName() ?? '');
  if (isInPackage && !require('node/process/options').hasOption('--pending-deprecation')) return;
  hasWarnedOfConstructor = true;
  const message =
    'Buffer() is deprecated due to security and usability issues. ' +
    'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.';
  process.emitWarning(message, 'DeprecationWarning', 'DEP0005');
}

function Buffer(value, encodingOrOffset, length) {
  if (!hasWarnedOfConstructor) warnOfConstructor();
  if (typeof value !== 'number') return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw errors().invalidArgType('string', 'string', value);
  return alloc(value);
}

Buffer.prototype = RawBuffer.prototype;
Buffer.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: RawBuffer, configurable: true });
setBufferClass(RawBuffer);

function checkBuffer(value, name) {
  if (!isUint8Array(value)) throw errors().invalidArgType(name, BUFFER_TYPES, value);
}

function checkSize(size) {
  if (typeof size !== 'number' || !(size >= 0 && size <= MAX_LENGTH)) {
    validate().validateNumber(size, 'size', 0, MAX_LENGTH);
  }
}

function checkIndex(value, name, max = MAX_LENGTH) {
  if (!Number.isInteger(value) || value < 0 || value > max) validate().validateInteger(value, name, 0, max);
}

function knownCodec(encoding) {
  const codec = codecOf(encoding);
  if (codec === -1) throw errors().unknownEncoding(encoding);
  return codec;
}

function outOfBounds(name) {
  const message = name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds';
  return errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

const pool = { bytes: new Uint8Array(0), used: 0 };

function renewPool() {
  const memory = new ArrayBuffer(Buffer.poolSize);
  // Transferring one pooled Buffer's memory would empty all the others.
  pin(memory);
  pool.bytes = new Uint8Array(memory);
  pool.used = 0;
}

/** Whether `size` bytes belong in the pool. If so, it has room for them afterwards. */
function reserveInPool(size) {
  if (size >= Buffer.poolSize >>> 1) return false;
  if (size > pool.bytes.length - pool.used) renewPool();
  return true;
}

function takeFromPool(size) {
  const { used } = pool;
  // Aligned, so that a wider view can be laid over any pooled Buffer.
  pool.used = (used + size + 7) & ~7;
  return bufferWithin(pool.bytes, used, used + size) ?? newBuffer(size);
}

const allocate = (size) => (size >= 1 && reserveInPool(size) ? takeFromPool(size | 0) : newBuffer(Math.floor(size)));

function fromString(text, encoding) {
  const codec = typeof encoding === 'string' && encoding !== '' ? knownCodec(encoding) : UTF8;
  if (text.length === 0) return newBuffer(0);
  // Room for the worst case spares a pass to measure the text.
  const room = codec === UTF8 ? text.length * 3 : codec === UTF16LE ? text.length * 2 : text.length;
  if (reserveInPool(room)) return takeFromPool(encodeInto(text, codec, pool.bytes, pool.used, room));
  return bufferOfText(text, codec);
}

function fromArrayBuffer(memory, byteOffset, length) {
  const start = byteOffset === undefined ? 0 : +byteOffset || 0;
  const available = memory.byteLength - start;
  if (available < 0) throw outOfBounds('offset');
  if (length === undefined) return new RawBuffer(memory, start);
  const size = Math.max(+length || 0, 0);
  if (size > available) throw outOfBounds('length');
  return new RawBuffer(memory, start, size);
}

function fromArrayLike(source) {
  if (typeof source.length !== 'number' || !(source.length >= 1)) return new RawBuffer(0);
  const buffer = allocate(source.length);
  setBytes.call(buffer, source);
  return buffer;
}

function fromView(view) {
  if (!(view instanceof Buffer) || view.length === 0) return fromArrayLike(view);
  if (!reserveInPool(view.length)) return copyOfPart(view, 0, view.length);
  return takeFromPool(copyBytes(view, 0, view.length, pool.bytes, pool.used));
}

function fromObject(value, encodingOrOffset, length) {
  if (isAnyArrayBuffer(value)) return fromArrayBuffer(value, encodingOrOffset, length);
  const unwrapped = value.valueOf?.();
  if (unwrapped !== value && unwrapped !== null && (typeof unwrapped === 'string' || typeof unwrapped === 'object')) {
    return from(unwrapped, encodingOrOffset, length);
  }
  if (value.length !== undefined || isAnyArrayBuffer(value.buffer)) return fromArrayLike(value);
  if (value.type === 'Buffer' && Array.isArray(value.data)) return fromArrayLike(value.data);
  const primitive = typeof value[Symbol.toPrimitive] === 'function' && value[Symbol.toPrimitive]('string');
  return typeof primitive === 'string' ? fromString(primitive, encodingOrOffset) : undefined;
}

function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') return fromString(value, encodingOrOffset);
  if (ArrayBuffer.isView(value)) return fromView(value);
  const buffer = typeof value === 'object' && value !== null && fromObject(value, encodingOrOffset, length);
  if (buffer) return buffer;
  throw errors().invalidArgType(
    'first argument',
    ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'],
    value,
  );
}

function copyBytesFrom(view, offset = 0, length = undefined) {
  if (!ArrayBuffer.isView(view) || view instanceof DataView) throw errors().invalidArgType('view', 'TypedArray', view);
  checkIndex(offset, 'offset');
  if (length !== undefined) checkIndex(length, 'length');
  const count = Math.min(view.length - offset, length ?? Infinity);
  if (count <= 0) return new RawBuffer(0);
  const width = view.byteLength / view.length;
  return fromArrayLike(new Uint8Array(view.buffer, view.byteOffset + offset * width, count * width));
}

function alloc(size, fill, encoding) {
  checkSize(size);
  const buffer = newBuffer(Math.floor(size));
  if (fill === undefined || fill === 0 || size === 0) return buffer;
  return require('node/buffer/methods').methods.fill.call(buffer, fill, 0, buffer.length, encoding);
}

function concat(list, totalLength) {
  if (!Array.isArray(list)) throw errors().invalidArgType('list', 'Array', list);
  if (list.length === 0) return new RawBuffer(0);
  if (totalLength !== undefined) checkIndex(totalLength, 'length');
  let sum = 0;
  for (let i = 0; i < list.length; i++) {
    if (!isUint8Array(list[i])) checkBuffer(list[i], `list[${i}]`);
    sum += list[i].byteLength;
  }
  const size = totalLength ?? sum;
  const hasFewLongParts = list.length <= MOST_JOINED && size >= list.length * LONG_PART && size <= sum;
  if (hasFewLongParts && size >= Buffer.poolSize >>> 1) return joinBytes(list, size);
  const joined = allocate(size);
  let used = 0;
  for (let i = 0; i < list.length && used < size; i++) {
    used += copyBytes(list[i], 0, size, joined, used);
  }
  // A program can write anywhere in the pool through `.buffer`, so the spare room need not be zero.
  return used < size ? joined.fill(0, used) : joined;
}

function byteLength(value, encoding) {
  if (typeof value !== 'string') {
    if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return value.byteLength;
    throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  }
  return encodedLength(value, encoding ? codecOf(encoding) : UTF8);
}

/** Text in base64 or hexadecimal that is not well formed comes to less. */
function encodedLength(value, codec) {
  if (codec <= UTF8) return utf8Length(value);
  if (codec === UTF16LE) return value.length * 2;
  if (codec === HEX) return value.length >>> 1;
  if (codec !== BASE64 && codec !== BASE64URL) return value.length;
  const padding = value.endsWith('==') && value.length > 2 ? 2 : value.endsWith('=') ? 1 : 0;
  return Math.floor(((value.length - padding) * 3) / 4);
}

Object.assign(Buffer, {
  poolSize: 64 * 1024,
  from,
  copyBytesFrom,
  of: (...bytes) => new RawBuffer(bytes),
  alloc,
  allocUnsafe(size) {
    checkSize(size);
    return allocate(size);
  },
  allocUnsafeSlow: (size) => alloc(size),
  isBuffer: (value) => value instanceof Buffer,
  compare(first, second) {
    checkBuffer(first, 'buf1');
    checkBuffer(second, 'buf2');
    return compareBytes(first, 0, Infinity, second, 0, Infinity);
  },
  isEncoding: (encoding) => typeof encoding === 'string' && codecOf(encoding) !== -1,
  concat,
  byteLength,
});

/** A Buffer over the same memory as `view`. */
const asBuffer = (view) =>
  view instanceof Buffer ? view : new RawBuffer(view.buffer, view.byteOffset, view.byteLength);

module.exports = {
  BUFFER_TYPES,
  Buffer,
  MAX_LENGTH,
  RawBuffer,
  asBuffer,
  checkBuffer,
  checkIndex,
  isUint8Array,
  knownCodec,
  outOfBounds,
};
