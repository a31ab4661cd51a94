// Errors that carry a `code`, which is what packages branch on. Wording follows Node 26.

const { setStackHeader } = require('runtime/errors/stack');

const inspect = (value, options) => require('runtime/inspect').inspect(value, options);

function toCodedString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/** An error of class `Base` whose stack and string form read `Name [CODE]: message`. */
function codedError(Base, code, message) {
  const error = new Base(message);
  Object.defineProperty(error, 'toString', { value: toCodedString, writable: true, configurable: true });
  setStackHeader(error, `${error.name} [${code}]: ${message}`);
  error.code = code;
  return error;
}

/** "a", "a or b", "a, b, or c". */
function listOf(items, conjunction = 'or') {
  if (items.length < 3) return items.join(` ${conjunction} `);
  return `${items.slice(0, -1).join(', ')}, ${conjunction} ${items.at(-1)}`;
}

/** What follows "Received" in a type error. */
function describeType(value) {
  if (value === null || value === undefined) return `${value}`;
  switch (typeof value) {
    case 'function':
      return `function ${value.name}`;
    case 'object':
      return value.constructor && 'name' in Object(value.constructor)
        ? `an instance of ${value.constructor.name}`
        : inspect(value, { depth: -1 });
    case 'string': {
      const short = value.length > 28 ? `${value.slice(0, 25)}...` : value;
      return `type string (${short.includes("'") ? JSON.stringify(short) : `'${short}'`})`;
    }
    default:
      return `type ${typeof value} (${inspect(value)})`;
  }
}

const TYPE_NAME = /^(string|function|number|object|boolean|bigint|symbol|Function|Object)$/;
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

function describeExpected(expected) {
  let types = expected.filter((name) => TYPE_NAME.test(name)).map((name) => name.toLowerCase());
  const classes = expected.filter((name) => !TYPE_NAME.test(name) && CLASS_NAME.test(name));
  const others = expected.filter((name) => !TYPE_NAME.test(name) && !CLASS_NAME.test(name));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((name) => name !== 'object');
    classes.push('Object');
  }
  const clauses = [];
  if (types.length > 0) clauses.push(`${types.length > 1 ? 'one of type' : 'of type'} ${listOf(types)}`);
  if (classes.length > 0) clauses.push(`an instance of ${listOf(classes)}`);
  if (others.length > 1) clauses.push(`one of ${listOf(others)}`);
  if (others.length === 1) clauses.push(others[0] === others[0].toLowerCase() ? others[0] : `an ${others[0]}`);
  return clauses.join(' or ');
}

const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/** `expected` is one type or class name, or an array of them. */
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${describeExpected([expected].flat())}. Received ${describeType(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

function invalidArgValue(name, value, reason = 'is invalid', Base = TypeError) {
  const shown = inspect(value);
  const received = shown.length > 128 ? `${shown.slice(0, 128)}...` : shown;
  return codedError(Base, 'ERR_INVALID_ARG_VALUE', `The ${roleOf(name)} '${name}' ${reason}. Received ${received}`);
}

function describeNumber(value) {
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  if (!isWhole || (value <= 2 ** 32 && value >= -(2 ** 32))) return inspect(value);
  return `${value}`.replace(/\B(?=(.{3})+$)/g, '_') + (typeof value === 'bigint' ? 'n' : '');
}

function outOfRange(name, range, value) {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${describeNumber(value)}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** Each of `names` is an argument's name, or an array of alternatives. */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${[name].flat().join('" or "')}"`);
  const message = `The ${listOf(quoted, 'and')} argument${names.length > 1 ? 's' : ''} must be specified`;
  return codedError(TypeError, 'ERR_MISSING_ARGS', message);
}

function invalidReturnValue(expected, name, value) {
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${describeType(value)}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

const invalidThis = (type) => codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);
const invalidState = (reason, Base = Error) => codedError(Base, 'ERR_INVALID_STATE', `Invalid state: ${reason}`);
const illegalConstructor = () => codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
const unknownEncoding = (name) =>
  codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${typeof name === 'string' ? name : inspect(name)}`);

/** For a feature that Node or a browser has and gyre lacks. */
const notImplemented = (feature) =>
  codedError(Error, 'ERR_GYRE_NOT_IMPLEMENTED', `${feature} is not implemented in gyre yet`);

/** In the engine's words, or in V8's. */
const isStackOverflow = (error) =>
  error instanceof RangeError && /^(?:too much recursion|Maximum call stack size exceeded)$/.test(error.message);

class AbortError extends Error {
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

module.exports = {
  AbortError,
  codedError,
  describeType,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidReturnValue,
  invalidState,
  invalidThis,
  isStackOverflow,
  listOf,
  missingArgs,
  notImplemented,
  outOfRange,
  unknownEncoding,
};
