// node:querystring. `parse` and `stringify` call `unescape` and `escape` through the module, so those can be replaced.

const { percentDecode } = native('url');

const DEFAULT_MAX_KEYS = 1000;

function unescapeBuffer(text, decodeSpaces) {
  const spaced = decodeSpaces ? text.replaceAll('+', ' ') : text;
  const latin1 = spaced.replace(/%([0-9a-f]{2})/gi, (_, digits) => String.fromCharCode(Number.parseInt(digits, 16)));
  return require('node/buffer').Buffer.from(latin1, 'latin1');
}

function unescapeText(value, decodeSpaces) {
  const text = `${value}`;
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return percentDecode(decodeSpaces ? text.replaceAll('+', ' ') : text);
  }
}

function escapeText(value) {
  const text = typeof value === 'object' ? String(value) : `${value}`;
  if (text.isWellFormed()) return encodeURIComponent(text);
  // Node pairs a surrogate with whatever follows it.
  const paired = text.replace(/([\ud800-\udfff])(.?)/gs, (_, high, low) => {
    if (low === '') throw require('runtime/errors').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
    return String.fromCharCode(0xd800 | (high.charCodeAt(0) & 0x3ff), 0xdc00 | (low.charCodeAt(0) & 0x3ff));
  });
  return encodeURIComponent(paired);
}

function toFieldText(value) {
  if (typeof value === 'string') return value;
  return Number.isFinite(value) || typeof value === 'bigint' || typeof value === 'boolean' ? `${value}` : '';
}

function stringify(object, separator, assignment, options) {
  if (object === null || typeof object !== 'object') return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : querystring.escape;
  const fields = [];
  for (const key of Object.keys(object)) {
    const prefix = encode(key) + (assignment || '=');
    const value = object[key];
    if (!Array.isArray(value)) fields.push(prefix + encode(toFieldText(value)));
    else for (const item of value) fields.push(prefix + encode(toFieldText(item)));
  }
  return fields.join(separator || '&');
}

function decodeField(text, decode) {
  if (decode === unescapeText) return unescapeText(text.includes('+') ? text.replaceAll('+', ' ') : text);
  if (text === '') return text;
  const escaped = text.replaceAll('+', '%20');
  try {
    return decode(escaped);
  } catch {
    return unescapeText(escaped, true);
  }
}

function parse(query, separator, assignment, options) {
  const result = Object.create(null);
  if (typeof query !== 'string' || query === '') return result;
  const decode = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : querystring.unescape;
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const between = separator ? String(separator) : '&';
  const equals = assignment ? String(assignment) : '=';
  const fields =
    between === '' ? [query] : query.split(between, maxKeys > 0 && maxKeys < 2 ** 32 ? maxKeys : undefined);
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i];
    if (field === '') continue;
    const split = field.indexOf(equals);
    const key = decodeField(split === -1 ? field : field.slice(0, split), decode);
    const value = split === -1 ? '' : decodeField(field.slice(split + equals.length), decode);
    const earlier = result[key];
    if (earlier === undefined) result[key] = value;
    else if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = [earlier, value];
  }
  return result;
}

const querystring = {
  unescapeBuffer,
  unescape: unescapeText,
  escape: escapeText,
  stringify,
  encode: stringify,
  parse,
  decode: parse,
};
module.exports = querystring;
