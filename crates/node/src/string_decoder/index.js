// node:string_decoder: decodes a stream of bytes, holding back a character that a chunk ends in the middle of.

const { BASE64, BASE64URL, UTF8, UTF16LE, codecOf, normalizeEncoding } = require('runtime/encoding/codecs');
const { Buffer } = require('node/buffer');
const { decode } = native('encoding');

const errors = () => require('runtime/errors');
const kState = Symbol('state');

const isContinuation = (byte) => (byte & 0xc0) === 0x80;
const utf8Width = (lead) => (lead >= 0xf8 ? 1 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1);

/** How many bytes at the end of `bytes` must wait for the next chunk. */
function unfinishedLength(bytes, { codec, heldLength }) {
  const { length } = bytes;
  if (codec === UTF8) {
    for (let count = 1; count <= 3 && count <= length; count++) {
      const byte = bytes[length - count];
      if (!isContinuation(byte)) return utf8Width(byte) > count ? count : 0;
    }
    return 0;
  }
  if (codec === UTF16LE) {
    const odd = length % 2;
    const endsInHighSurrogate = length >= 2 && (bytes[length - odd - 1] & 0xfc) === 0xd8;
    return endsInHighSurrogate && (odd === 0 || (length === 3 && heldLength > 0)) ? odd + 2 : odd;
  }
  return codec === BASE64 || codec === BASE64URL ? length % 3 : 0;
}

function stateOf(decoder) {
  const state = decoder?.[kState];
  if (state === undefined) throw errors().invalidThis('StringDecoder');
  return state;
}

// A function, not a class: iconv-lite inherits from it with `StringDecoder.call(this)`.
function StringDecoder(encoding) {
  this.encoding = normalizeEncoding(encoding);
  if (this.encoding === undefined) throw errors().unknownEncoding(encoding);
  this[kState] = { codec: codecOf(this.encoding), held: new Uint8Array(4), heldLength: 0 };
}

Object.assign(StringDecoder.prototype, {
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) throw errors().invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
    const state = stateOf(this);
    let bytes = chunk instanceof Uint8Array ? chunk : new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    if (state.heldLength > 0) bytes = Buffer.concat([state.held.subarray(0, state.heldLength), bytes]);
    state.heldLength = unfinishedLength(bytes, state);
    const end = bytes.length - state.heldLength;
    for (let i = 0; i < state.heldLength; i++) state.held[i] = bytes[end + i];
    return decode(bytes, state.codec, 0, end);
  },

  end(chunk) {
    const text = chunk === undefined ? '' : this.write(chunk);
    const state = stateOf(this);
    const { heldLength } = state;
    state.heldLength = 0;
    return heldLength === 0 ? text : text + decode(state.held, state.codec, 0, heldLength);
  },

  text(chunk, offset) {
    stateOf(this).heldLength = 0;
    return this.write(chunk.slice(offset));
  },
});

function lastTotal({ codec, held, heldLength }) {
  if (heldLength === 0) return 0;
  if (codec === UTF8) return utf8Width(held[0]);
  if (codec === UTF16LE) return heldLength === 1 ? 2 : 4;
  return 3;
}

const LEGACY_GETTERS = {
  lastChar: (state) => Buffer.from(state.held.buffer),
  lastNeed: (state) => lastTotal(state) - state.heldLength,
  lastTotal,
};
for (const [name, read] of Object.entries(LEGACY_GETTERS)) {
  Object.defineProperty(StringDecoder.prototype, name, {
    get() {
      return read(stateOf(this));
    },
    enumerable: true,
    configurable: true,
  });
}

module.exports = { StringDecoder };
