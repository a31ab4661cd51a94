// Text as a plain Uint8Array. One that is made from a length has no ArrayBuffer until it is asked for it, and so dies young.

const { UTF8 } = require('runtime/encoding/codecs');
const { encodeInto, utf8Length } = native('encoding');

exports.utf8Bytes = (text) => {
  const bytes = new Uint8Array(utf8Length(text));
  encodeInto(text, UTF8, bytes, 0, bytes.length);
  return bytes;
};
