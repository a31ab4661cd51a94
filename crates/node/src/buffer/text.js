// buffer.transcode, buffer.isUtf8 and buffer.isAscii.

const { ASCII, LATIN1, UTF16LE, codecOf } = require('runtime/encoding/codecs');
const { isAnyArrayBuffer } = require('runtime/types');
const { codedError, invalidArgType } = require('runtime/errors');
const { RawBuffer, checkBuffer } = require('node/buffer/create');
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

module.exports = {
  isAscii: (input) => binding.isAscii(bytesOf(input)),
  isUtf8: (input) => binding.isUtf8(bytesOf(input)),
  transcode,
};
