// The methods of a Buffer that deal in ranges of bytes: text, copying, comparing, searching and filling.

const { ASCII, BASE64, BASE64URL, HEX, LATIN1, UTF8, UTF16LE, codecOf } = require('runtime/encoding/codecs');
const { BUFFER_TYPES, Buffer, RawBuffer, checkBuffer, checkIndex, isUint8Array, knownCodec, outOfBounds } =
  require('node/buffer/create');
const { decode, encode, encodeInto } = native('encoding');
const { bufferWithin, compareBytes, copyBytes, fillBytes, findByte, findBytes, swapBytes } = native('buffer');

const errors = () => require('runtime/errors');
const settings = { inspectMaxBytes: 50 };
const fillWithByte = Uint8Array.prototype.fill;

const clamp = (index, length) =>
  index > 0 ? Math.min(Math.trunc(typeof index === 'number' ? index : Number(index)), length) : 0;

/** An index as `Array.prototype.slice` reads it. */
function relativeIndex(index, length) {
  const whole = Math.trunc(index);
  return clamp(whole < 0 ? whole + length : whole, length);
}

function subarray(start, end) {
  const { length } = this;
  const first = start === undefined ? 0 : relativeIndex(start, length);
  const last = Math.max(first, end === undefined ? length : relativeIndex(end, length));
  return bufferWithin(this, first, last) ?? new RawBuffer(this.buffer, this.byteOffset + first, last - first);
}

function copyIndex(value, name, max) {
  const number = Math.floor(+value);
  const index = Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : 0;
  if (index >= 0 && index <= max) return index;
  throw errors().outOfRange(name, max === Infinity ? '>= 0' : `>= 0 && <= ${max}`, index);
}

function search(haystack, needle, byteOffset, end, encoding, forward) {
  if (!ArrayBuffer.isView(haystack)) require('runtime/validate').validateBuffer(haystack);
  if (typeof byteOffset === 'string') return search(haystack, needle, undefined, undefined, byteOffset, forward);
  const name = typeof end === 'string' ? end : encoding;
  const limit = typeof end === 'number' ? clamp(end, Infinity) : Infinity;
  let start = Math.trunc(+byteOffset);
  if (Number.isNaN(start)) start = forward ? 0 : Infinity;
  if (typeof needle === 'number') return findByte(haystack, needle & 0xff, start, limit, forward);
  if (typeof needle === 'string') {
    const codec = name === undefined ? UTF8 : knownCodec(name);
    return findBytes(
      haystack,
      codec === UTF8 ? needle : Buffer.from(needle, name),
      start,
      limit,
      forward,
      codec === UTF16LE,
    );
  }
  if (!isUint8Array(needle)) throw errors().invalidArgType('value', ['number', 'string', ...BUFFER_TYPES], needle);
  return findBytes(haystack, needle, start, limit, forward, name !== undefined && codecOf(name) === UTF16LE);
}

/** The bytes that `value` repeats, or the one byte as a number. */
function fillPattern(value, encoding) {
  if (typeof value !== 'string') return ArrayBuffer.isView(value) ? value : value & 0xff;
  const isNamed = encoding !== undefined && encoding !== null && encoding !== '';
  if (isNamed) require('runtime/validate').validateString(encoding, 'encoding');
  const codec = isNamed ? knownCodec(encoding) : UTF8;
  return value === '' ? 0 : new Uint8Array(encode(value, codec));
}

function fill(value, offset, end, encoding) {
  if (typeof value === 'string') {
    if (typeof offset === 'string') return fill.call(this, value, 0, undefined, offset);
    if (typeof end === 'string') return fill.call(this, value, offset, undefined, end);
  }
  const pattern = fillPattern(value, encoding);
  const start = offset === undefined ? 0 : offset;
  const stop = offset === undefined || end === undefined ? this.length : end;
  checkIndex(start, 'offset');
  checkIndex(stop, 'end', this.length);
  if (start >= stop) return this;
  if (stop > this.byteLength) throw outOfBounds();
  if (typeof pattern === 'number') return fillWithByte.call(this, pattern, start, stop);
  if (pattern.byteLength === 0) throw errors().invalidArgValue('value', value);
  fillBytes(this, pattern, start, stop);
  return this;
}

function write(text, offset, length, encoding) {
  if (typeof offset === 'string' && length === undefined) return write.call(this, text, 0, undefined, offset);
  if (typeof length === 'string') return write.call(this, text, offset, undefined, length);
  const start = offset === undefined ? 0 : offset;
  const room = offset === undefined || length === undefined ? this.length : length;
  checkIndex(start, 'offset', this.length);
  checkIndex(room, 'length', this.length);
  return encodeInto(checkText(text), encoding ? knownCodec(encoding) : UTF8, this, start, room);
}

function checkText(text) {
  if (typeof text === 'string') return text;
  throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
}

function swap(buffer, width) {
  if (buffer.length % width !== 0) {
    const message = `Buffer size must be a multiple of ${width * 8}-bits`;
    throw errors().codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
  }
  swapBytes(buffer, width);
  return buffer;
}

function inspect(_depth, options) {
  const shown = Math.min(settings.inspectMaxBytes, this.length);
  const hidden = this.length - shown;
  let text = decode(this, HEX, 0, shown).replace(/..(?!$)/g, '$& ');
  if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;
  const keys = options ? native('introspect').ownNonIndexKeys(this, Boolean(options.showHidden)) : [];
  if (keys.length > 0) {
    const extras = Object.fromEntries(keys.map((key) => [key, this[key]]));
    const listed = require('runtime/inspect').inspect(extras, { ...options, breakLength: Infinity, compact: true });
    text += `${this.length > 0 ? ', ' : ''}${listed.slice(2, -2)}`;
  }
  return `<${this.constructor?.name ?? 'Buffer'} ${text}>`;
}

const methods = {
  copy(target, targetStart, sourceStart, sourceEnd) {
    if (!ArrayBuffer.isView(this)) checkBuffer(this, 'source');
    if (!ArrayBuffer.isView(target)) checkBuffer(target, 'target');
    const at = targetStart === undefined ? 0 : copyIndex(targetStart, 'targetStart', Infinity);
    const start = sourceStart === undefined ? 0 : copyIndex(sourceStart, 'sourceStart', this.byteLength);
    const end = sourceEnd === undefined ? Infinity : copyIndex(sourceEnd, 'sourceEnd', Infinity);
    return copyBytes(this, start, end, target, at);
  },
  toString(encoding, start, end) {
    const { length } = this;
    const first = start === undefined ? 0 : clamp(start, length);
    const last = end === undefined ? length : clamp(end, length);
    if (last <= first && arguments.length > 0) return '';
    return decode(this, encoding === undefined ? UTF8 : knownCodec(encoding), first, last);
  },
  equals(other) {
    checkBuffer(other, 'otherBuffer');
    return this.byteLength === other.byteLength && compareBytes(this, 0, Infinity, other, 0, Infinity) === 0;
  },
  inspect,
  compare(target, targetStart = 0, targetEnd = target?.length, sourceStart = 0, sourceEnd = this.length) {
    checkBuffer(target, 'target');
    checkIndex(targetStart, 'targetStart');
    checkIndex(targetEnd, 'targetEnd', target.length);
    checkIndex(sourceStart, 'sourceStart');
    checkIndex(sourceEnd, 'sourceEnd', this.length);
    return compareBytes(this, sourceStart, sourceEnd, target, targetStart, targetEnd);
  },
  indexOf: function indexOf(value, byteOffset, end, encoding) {
    return search(this, value, byteOffset, end, encoding, true);
  },
  lastIndexOf: function lastIndexOf(value, byteOffset, end, encoding) {
    return search(this, value, byteOffset, end, encoding, false);
  },
  includes(value, byteOffset, end, encoding) {
    return search(this, value, byteOffset, end, encoding, true) !== -1;
  },
  fill,
  write,
  toJSON() {
    return { type: 'Buffer', data: Array.prototype.slice.call(this) };
  },
  subarray,
  slice(start, end) {
    return this.subarray(start, end);
  },
  swap16() {
    return swap(this, 2);
  },
  swap32() {
    return swap(this, 4);
  },
  swap64() {
    return swap(this, 8);
  },
  [Symbol.for('nodejs.util.inspect.custom')]: inspect,
};
methods.toLocaleString = methods.toString;

// Undocumented, but serializers such as msgpackr and protobufjs call them.
const RAW_CODECS = {
  ascii: ASCII,
  base64: BASE64,
  base64url: BASE64URL,
  latin1: LATIN1,
  hex: HEX,
  ucs2: UTF16LE,
  utf8: UTF8,
};
for (const name in RAW_CODECS) {
  const codec = RAW_CODECS[name];
  methods[`${name}Slice`] = function (start = 0, end = this.byteLength) {
    if (start > this.byteLength) throw outOfBounds();
    if (start < 0 || end < 0 || end > this.byteLength) {
      throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range');
    }
    return decode(this, codec, +start, +end);
  };
  methods[`${name}Write`] = function (text, offset = 0, length = this.byteLength - offset) {
    if (offset < 0 || offset > this.byteLength) throw outOfBounds('offset');
    if (length < 0 || (codec <= ASCII && codec !== UTF16LE && length > this.byteLength - offset))
      throw outOfBounds('length');
    return encodeInto(checkText(text), codec, this, +offset, +length);
  };
}

for (const [name, alias] of [
  ['parent', 'buffer'],
  ['offset', 'byteOffset'],
]) {
  Object.defineProperty(Buffer.prototype, name, {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this[alias] : undefined;
    },
  });
}

module.exports = { methods, settings };
