// The masking of WebSocket frames (RFC 6455 section 5.3).

const { invalidArgValue, outOfRange } = require('runtime/errors');
const { validateBuffer, validateInteger } = require('runtime/validate');
const { asBuffer } = require('node/buffer/create');

const { copyBytes, maskBytes } = native('buffer');

function bytesOf(view, name) {
  validateBuffer(view, name);
  return asBuffer(view);
}

function keyOf(mask) {
  const key = bytesOf(mask, 'mask');
  if (key.length !== 4) throw invalidArgValue('mask', mask, 'must be 4 bytes long');
  return key[0] | (key[1] << 8) | (key[2] << 16) | (key[3] << 24);
}

exports.websocketMask = (source, mask, output, offset, length) => {
  const [from, key, to] = [bytesOf(source, 'source'), keyOf(mask), bytesOf(output, 'output')];
  validateInteger(offset, 'offset', 0, to.length);
  validateInteger(length, 'length', 0, from.length);
  if (offset + length > to.length) throw outOfRange('length', `<= ${to.length - offset}`, length);
  copyBytes(from, 0, length, to, offset);
  maskBytes(to, offset, length, key);
};

exports.websocketUnmask = (buffer, mask) => {
  const bytes = bytesOf(buffer, 'buffer');
  maskBytes(bytes, 0, bytes.length, keyOf(mask));
};
