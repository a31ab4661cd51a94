// Paths as text that loses nothing, for operations that join and resolve them. In a name that is not UTF-8, each byte
// above 127 is a lone surrogate, which no real text holds.

const { Buffer } = require('node/buffer');
const { isUtf8 } = native('encoding');

const ESCAPES_START = 0xdc00;

function nameToText(latin1) {
  const bytes = Buffer.from(latin1, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  return latin1.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(ESCAPES_START + byte.charCodeAt(0)));
}

function toLossless(path) {
  if (typeof path === 'string') return path.toWellFormed();
  const bytes = Buffer.from(path);
  return isUtf8(bytes) ? bytes.toString() : bytes.toString('latin1').split('/').map(nameToText).join('/');
}

/** What the system is to be given. Anything but escaped text is returned as it is. */
function fromLossless(text) {
  if (typeof text !== 'string' || text.isWellFormed()) return text;
  const bytesOf = (character) => (character.isWellFormed() ? character : [character.charCodeAt(0) - ESCAPES_START]);
  return Buffer.concat(Array.from(text, (character) => Buffer.from(bytesOf(character))));
}

module.exports = { fromLossless, toLossless };
