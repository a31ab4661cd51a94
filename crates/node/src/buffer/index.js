// node:buffer: the Buffer class put together from its parts, and the module's other exports.

const { Buffer, MAX_LENGTH } = require('node/buffer/create');
const { methods, settings } = require('node/buffer/methods');

Object.assign(Buffer.prototype, require('node/buffer/numbers'), methods);
Buffer.stringLength = (input, encoding) => require('node/buffer/text').stringLength(input, encoding);

// The engine's limit is a little higher, but programs size their chunks by Node's figure.
const MAX_STRING_LENGTH = 2 ** 29 - 24;

module.exports = {
  Buffer,
  transcode: (source, from, to) => require('node/buffer/text').transcode(source, from, to),
  isUtf8: (input) => require('node/buffer/text').isUtf8(input),
  isAscii: (input) => require('node/buffer/text').isAscii(input),
  isLatin1: (input) => require('node/buffer/text').isLatin1(input),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return settings.inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(value) {
    require('runtime/validate').validateNumber(value, 'INSPECT_MAX_BYTES', 0);
    settings.inspectMaxBytes = value;
  },
};

require('runtime/interface').exportLazily(module.exports, {
  'runtime/encoding': ['btoa', 'atob'],
  'runtime/blob': ['Blob', 'File', 'resolveObjectURL'],
});
