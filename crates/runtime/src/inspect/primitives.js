// How `inspect` writes strings, numbers and the other primitives.

const SHORT_ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\', "'": "\\'" };
// With the u flag a surrogate matches only when it stands alone.
const UNPRINTABLE = /[\p{Cc}\\\ud800-\udfff]/gu;
const UNPRINTABLE_OR_QUOTE = /[\p{Cc}\\'\ud800-\udfff]/gu;
const PLAIN_ASCII = /^[ -&(-[\]-~]*$/;
const SHORTEST_SPLIT = 16;

function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  if (code > 0xff) return `\\u${code.toString(16)}`;
  return SHORT_ESCAPES[character] ?? `\\x${code.toString(16).toUpperCase().padStart(2, '0')}`;
}

const escapeText = (text) => text.replace(UNPRINTABLE_OR_QUOTE, escapeCharacter);

/** Picks the quotation mark that needs no escaping, if there is one. */
function quote(text) {
  if (PLAIN_ASCII.test(text)) return `'${text}'`;
  if (text.includes("'")) {
    if (!text.includes('"')) return `"${text.replace(UNPRINTABLE, escapeCharacter)}"`;
    if (!text.includes('`') && !text.includes('${')) return `\`${text.replace(UNPRINTABLE, escapeCharacter)}\``;
  }
  return `'${escapeText(text)}'`;
}

/** "1 more item", "2 more items" */
const counted = (count, noun) => `${count} ${noun}${count > 1 ? 's' : ''}`;

function showString(whole, settings, indent) {
  const cut = whole.length - settings.maxStringLength;
  const text = cut > 0 ? whole.slice(0, settings.maxStringLength) : whole;
  const rest = cut > 0 ? `... ${counted(cut, 'more character')}` : '';
  const isLong = text.length > SHORTEST_SPLIT && text.length > settings.breakLength - indent - 4;
  if (settings.compact === true || !isLong) return settings.stylize(quote(text), 'string') + rest;
  const lines = text.split(/(?<=\n)/).map((line) => settings.stylize(quote(line), 'string'));
  return lines.join(` +\n${' '.repeat(indent + 2)}`) + rest;
}

function withSeparators(digits) {
  if (digits.includes('e')) return digits;
  const [whole, fraction] = digits.split('.');
  const grouped = whole.replace(/\B(?=(?:\d{3})+$)/g, '_');
  return fraction === undefined ? grouped : `${grouped}.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}`;
}

function showNumber(value, settings) {
  const digits = Object.is(value, -0) ? '-0' : `${value}`;
  const text = settings.numericSeparator ? withSeparators(digits) : digits;
  return typeof value === 'bigint' ? settings.stylize(`${text}n`, 'bigint') : settings.stylize(text, 'number');
}

/** `indent` is the column at which the value's container starts. */
function showPrimitive(value, settings, indent) {
  switch (typeof value) {
    case 'string':
      return showString(value, settings, indent);
    case 'number':
    case 'bigint':
      return showNumber(value, settings);
    default:
      return settings.stylize(String(value), value === null ? 'null' : typeof value);
  }
}

module.exports = { counted, escapeText, quote, showPrimitive };
