// How a test file's process tells the runner what happened. Each event is a marked line of JSON on its standard
// output, among whatever the tests print there.

const { inspect } = require('runtime/inspect');
const { isError, isObject } = require('runtime/inspect/reflect');

const MARK = '\x1etest-event ';
/** Below this depth a value travels as its description. */
const DEEPEST = 12;
const ERROR_CLASSES = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

const mapValues = (object, convert) => Object.entries(object).map(([key, value]) => [key, convert(value)]);

/** What JSON keeps exactly is left alone; anything else becomes `[kind, contents]`. */
function pack(value, ancestors) {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null || Number.isFinite(value)) return value;
  if (value === undefined) return ['undefined'];
  if (!isObject(value) || ancestors.includes(value) || ancestors.length > DEEPEST) {
    return ['text', inspect(value, { depth: -1 })];
  }
  const inner = (item) => pack(item, [...ancestors, value]);
  if (isError(value)) {
    const hidden = { name: value.name, message: value.message, stack: value.stack };
    if (Object.hasOwn(value, 'cause')) hidden.cause = value.cause;
    return ['error', mapValues(hidden, inner), mapValues(value, inner)];
  }
  if (Array.isArray(value)) return ['array', Array.from(value, inner)];
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype
    ? ['object', mapValues(value, inner)]
    : ['text', inspect(value)];
}

const unpackEntries = (entries) => Object.fromEntries(entries.map(([key, value]) => [key, unpack(value)]));

function unpackError(hiddenEntries, entries) {
  const hidden = unpackEntries(hiddenEntries);
  const own = unpackEntries(entries);
  const error = new (Object.hasOwn(ERROR_CLASSES, hidden.name) ? ERROR_CLASSES[hidden.name] : Error)();
  for (const [key, value] of Object.entries({ ...own, ...hidden })) {
    Object.defineProperty(error, key, {
      value,
      enumerable: Object.hasOwn(own, key),
      writable: true,
      configurable: true,
    });
  }
  // An error whose class is not its name would be shown as both.
  const Class = Object.defineProperty(class extends error.constructor {}, 'name', { value: hidden.name });
  return Object.setPrototypeOf(error, Class.prototype);
}

function unpack(packed) {
  if (!Array.isArray(packed)) return packed;
  const [kind, contents, more] = packed;
  if (kind === 'array') return contents.map(unpack);
  if (kind === 'object') return unpackEntries(contents);
  if (kind === 'error') return unpackError(contents, more);
  return kind === 'text' ? Object.create({ [inspect.custom]: () => contents, toString: () => contents }) : undefined;
}

const encodeEvent = (type, data) => `${MARK}${JSON.stringify(pack({ type, data }, []))}\n`;

/** Splits a line of output, without its newline, into what was printed and the event, if any, that ends it. */
function decodeLine(line) {
  const at = line.lastIndexOf(MARK);
  try {
    if (at !== -1) return { printed: line.slice(0, at), event: unpack(JSON.parse(line.slice(at + MARK.length))) };
  } catch {
    // A test printed something that only looks like an event.
  }
  return { printed: `${line}\n`, event: undefined };
}

module.exports = { decodeLine, encodeEvent };
