// The masking of WebSocket frames (RFC 6455 section 5.3).

const { invalidArgValue, outOfRange } = require('runtime/errors');
const { validateBuffer, validateInteger } = require('runtime/validate');
const { asBuffer } = require('node/buffer/create');

function bytesOf(view, name) {
  validateBuffer(view, name);
  return asBuffer(view);
}

function keyOf(mask) {
  const key = bytesOf(mask, 'mask');
  if (key.length !== 4) throw invalidArgValue('mask', mask, 'must be 4 bytes long');
  return key[0] | (key[1] << 8) | (key[2] << 16) | (key[3] << 24);
}

function flip(bytes, key, start, length) {
  const view = new DataView(bytes.buffer, bytes.byteOffset + start, length);
  let at = 0;
  for (; at + 4 <= length; at += 4) view.setInt32(at, view.getInt32(at, true) ^ key, true);
  for (; at < length; at++) bytes[start + at] ^= key >> ((at & 3) * 8);
}

exports.websocketMask = (source, mask, output, offset, length) => {
  const [from, key, to] = [bytesOf(source, 'source'), keyOf(mask), bytesOf(output, 'output')];
  validateInteger(offset, 'offset', 0, to.length);
  validateInteger(length, 'length', 0, from.length);
  if (offset + length > to.length) throw outOfRange('length', `<= ${to.length - offset}`, length);
  to.set(from.subarray(0, length), offset);
  flip(to, key, offset, length);
};

exports.websocketUnmask = (buffer, mask) => {
  const bytes = bytesOf(buffer, 'buffer');
  flip(bytes, keyOf(mask), 0, bytes.length);
};
