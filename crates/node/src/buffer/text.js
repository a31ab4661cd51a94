// buffer.transcode, and the questions about text and its bytes.

const { ASCII, BASE64, BASE64URL, HEX, LATIN1, UTF16LE, UTF8, codecOf } = require('runtime/encoding/codecs');
const { isAnyArrayBuffer } = require('runtime/types');
const { codedError, invalidArgType } = require('runtime/errors');
const { validateString } = require('runtime/validate');
const { RawBuffer, checkBuffer, knownCodec } = require('node/buffer/create');
const binding = native('encoding');

function bytesOf(input) {
  if (ArrayBuffer.isView(input) && !(input instanceof DataView)) return input;
  if (!isAnyArrayBuffer(input)) throw invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
  return new Uint8Array(input.byteLength === 0 ? 0 : input);
}

function transcode(source, fromEncoding, toEncoding) {
  checkBuffer(source, 'source');
  if (source.length === 0) return new RawBuffer(0);
  const [from, to] = [fromEncoding, toEncoding].map((name) => codecOf(name || 'utf8'));
  if (Math.min(from, to) < 0 || Math.max(from, to) > ASCII) {
    const error = codedError(
      Error,
      'U_ILLEGAL_ARGUMENT_ERROR',
      'Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]',
    );
    error.errno = 1;
    throw error;
  }
  let text = binding.decode(source, from === ASCII && to === UTF16LE ? LATIN1 : from, 0, source.length);
  if (to === LATIN1) text = text.replace(/[\u0100-\u{10ffff}]/gu, '?');
  if (to === ASCII) text = text.replace(/\P{ASCII}/gu, '?');
  return new RawBuffer(binding.encode(text, to));
}

function isLatin1(input) {
  validateString(input, 'input');
  return !/[^\0-\xff]/.test(input);
}

/** The length of the string that the bytes decode to. */
function stringLength(input, encoding = 'utf8') {
  const bytes = bytesOf(input);
  const size = bytes.byteLength;
  validateString(encoding, 'encoding');
  switch (knownCodec(encoding)) {
    case UTF8:
      return binding.isAscii(bytes) ? size : binding.decode(bytes, UTF8, 0, size).length;
    case UTF16LE:
      return Math.floor(size / 2);
    case HEX:
      return size * 2;
    case BASE64:
      return Math.ceil(size / 3) * 4;
    case BASE64URL:
      return Math.ceil((size * 4) / 3);
    default:
      return size;
  }
}

module.exports = {
  isLatin1,
  stringLength,
  isAscii: (input) => binding.isAscii(bytesOf(input)),
  isUtf8: (input) => binding.isUtf8(bytesOf(input)),
  transcode,
};
