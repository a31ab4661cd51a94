// Styled terminal text: whether a stream wants it, adding it and taking it out.

const { colors } = require('runtime/inspect/colors');
const { validateBoolean, validateObject, validateOneOf, validateString } = require('runtime/validate');

const HEX_COLOR = /^#(?:[\da-f]{3}){1,2}$/i;
const DEFAULT_FOREGROUND = 39;
/** Bold and dim share this code for turning off, and can be on together. */
const NORMAL_INTENSITY = 22;
/** In bits. One is black and white. */
const LEAST_COLOR_DEPTH = 4;

function supportsColor(stream) {
  if (process.env.FORCE_COLOR !== undefined) return require('node/tty/colors').getColorDepth() >= LEAST_COLOR_DEPTH;
  if (!stream?.isTTY) return false;
  return typeof stream.getColorDepth !== 'function' || stream.getColorDepth() >= LEAST_COLOR_DEPTH;
}

function hexCodes(format) {
  if (!HEX_COLOR.test(format)) {
    throw require('runtime/errors').invalidArgValue('format', format, 'must be a valid hex color (#RGB or #RRGGBB)');
  }
  const digits = format.length === 4 ? format.slice(1).replace(/./g, '$&$&') : format.slice(1);
  const channels = digits.match(/../g).map((pair) => Number.parseInt(pair, 16));
  return [`38;2;${channels.join(';')}`, DEFAULT_FOREGROUND];
}

function codesFor(format) {
  if (typeof format === 'string' && format.startsWith('#')) return hexCodes(format);
  if (typeof format !== 'string' || colors[format] === undefined) {
    validateOneOf(format, 'format', Object.getOwnPropertyNames(colors));
  }
  return colors[format];
}

function validateStream(stream) {
  const isStream = ['write', 'pipe', 'getReader', 'getWriter'].some((name) => typeof stream?.[name] === 'function');
  if (!isStream) {
    throw require('runtime/errors').invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }
}

/** Where styled text inside `text` ends, the outer style has to start again. */
function reopenAfterNested(text, open, close, offCode) {
  const replacement = offCode === NORMAL_INTENSITY ? close + open : open;
  return text.replaceAll(close, (found, at) => (at + found.length < text.length ? replacement : found));
}

function styleText(format, text, options = {}) {
  validateString(text, 'text');
  validateObject(options, 'options');
  const { validateStream: isChecked = true } = options;
  validateBoolean(isChecked, 'options.validateStream');
  const styles = (Array.isArray(format) ? format : [format]).filter((name) => name !== 'none').map(codesFor);
  if (isChecked) {
    const stream = options.stream ?? process.stdout;
    validateStream(stream);
    if (!supportsColor(stream)) return text;
  }
  let opening = '';
  let closing = '';
  let body = text;
  for (const [onCode, offCode] of styles) {
    const open = `\x1b[${onCode}m`;
    const close = `\x1b[${offCode}m`;
    body = reopenAfterNested(body, open, close, offCode);
    opening += open;
    closing = close + closing;
  }
  return opening + body + closing;
}

function stripVTControlCharacters(str) {
  validateString(str, 'str');
  return require('runtime/inspect/width').stripEscapes(str);
}

module.exports = { stripVTControlCharacters, styleText, supportsColor };
