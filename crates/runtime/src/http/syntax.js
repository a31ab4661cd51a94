// What may be written in a head (RFC 9110 section 5).

const { intern } = require('runtime/http');

const TOKEN = /^[!#$%&'*+\-.^_`|~0-9A-Za-z]+$/;
const MAX_REMEMBERED_NAMES = 1024;
const MAX_REMEMBERED_LENGTH = 64;

const isToken = (text) => TOKEN.test(text);

const keysByName = new Map();

/** A field's name in lower case, or undefined unless it is a valid name. Programs use few names, so they are kept. */
function fieldKey(name) {
  let key = keysByName.get(name);
  if (key !== undefined || typeof name !== 'string' || !isToken(name)) return key;
  key = intern(name.toLowerCase());
  if (keysByName.size === MAX_REMEMBERED_NAMES) keysByName.clear();
  if (name.length <= MAX_REMEMBERED_LENGTH) keysByName.set(name, key);
  return key;
}

const NOT_FIELD_TEXT = /[^\t -~\x80-\xff]/;
const BREAKS_A_LINE = /[\0\r\n\u0100-\uffff]/;

/** A lenient value may hold control characters, but never one that could end its line. */
const isFieldValue = (value, isLenient) => !(isLenient ? BREAKS_A_LINE : NOT_FIELD_TEXT).test(value);

module.exports = { fieldKey, isFieldValue, isToken };
