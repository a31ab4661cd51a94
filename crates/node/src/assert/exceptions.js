// The assertions about what a function throws or a promise rejects with. `site` is as in ./failures.js.

const { invalidArgType, invalidArgValue, invalidReturnValue } = require('runtime/errors');
const { inspect } = require('runtime/inspect');
const { isError, isObject } = require('runtime/inspect/reflect');
const { isPromise, isRegExp } = require('runtime/types');
const { validateFunction } = require('runtime/validate');
const { ambiguous, assertionError, matchFailureText } = require('node/assert/failures');
const { isDeepStrictEqual } = require('node/util/equal');

const NOTHING = Symbol('nothing thrown');
const EXPECTATION_TYPES = ['Object', 'Error', 'Function', 'RegExp'];

function thrownBy(fn) {
  validateFunction(fn, 'fn');
  try {
    fn();
  } catch (error) {
    return error;
  }
  return NOTHING;
}

const isPromiseLike = (value) =>
  isPromise(value) || (isObject(value) && typeof value.then === 'function' && typeof value.catch === 'function');

async function rejectionOf(source) {
  const isFunction = typeof source === 'function';
  const promise = isFunction ? source() : source;
  if (!isPromiseLike(promise)) {
    throw isFunction
      ? invalidReturnValue('instance of Promise', 'promiseFn', promise)
      : invalidArgType('promiseFn', ['Function', 'Promise'], promise);
  }
  try {
    await promise;
  } catch (error) {
    return error;
  }
  return NOTHING;
}

const eventName = (site) => (/reject/i.test(site.operator) ? 'rejection' : 'exception');
const isErrorClass = (fn) => Object.prototype.isPrototypeOf.call(Error, fn);
const isInstance = (value, fn) => fn.prototype !== undefined && value instanceof fn;
const matchesPattern = (value, pattern) =>
  typeof value === 'string' && isRegExp(pattern) && pattern.exec(value) !== null;

/** Holds only the properties that were compared, so that the diff shows no others. */
class Comparison {}

function diffText(actual, expected, site) {
  return require('node/assert/message').describeFailure({
    actual,
    expected,
    operator: 'deepStrictEqual',
    diff: site.diff,
  });
}

// Each of the `...Complaint` functions says why `actual` is not what was expected, or returns undefined.

function propertiesComplaint(actual, expected, site) {
  if (!isObject(actual)) return diffText(actual, expected, site);
  const keys = Object.keys(expected);
  if (isError(expected)) keys.push('name', 'message');
  else if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  const holds = (key) =>
    matchesPattern(actual[key], expected[key]) || (key in actual && isDeepStrictEqual(actual[key], expected[key]));
  if (keys.every(holds)) return undefined;
  const found = new Comparison();
  const wanted = new Comparison();
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    wanted[key] = matchesPattern(actual[key], expected[key]) ? actual[key] : expected[key];
  }
  return diffText(found, wanted, site);
}

function classComplaint(actual, Class) {
  const start = `The error is expected to be an instance of "${Class.name}". Received`;
  if (!isError(actual)) return `${start} "${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === Class.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

function validatorComplaint(actual, validator) {
  const verdict = validator.call({}, actual);
  if (verdict === true) return undefined;
  const name = validator.name ? `"${validator.name}" ` : '';
  const caught = isError(actual) ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

function complaintAbout(actual, expected, site) {
  if (isRegExp(expected)) {
    return matchesPattern(String(actual), expected) ? undefined : matchFailureText(String(actual), expected, true);
  }
  if (typeof expected !== 'function') return propertiesComplaint(actual, expected, site);
  if (isInstance(actual, expected)) return undefined;
  return isErrorClass(expected) ? classComplaint(actual, expected) : validatorComplaint(actual, expected);
}

/** A string in place of the expected error is the message, which is easily taken for a check of the error's own. */
function readExpectation(actual, args) {
  const [first] = args;
  if (typeof first !== 'string') {
    if (first !== undefined && first !== null && Object(first) !== first)
      throw invalidArgType('error', EXPECTATION_TYPES, first);
    return args;
  }
  if (args.length > 1) throw invalidArgType('error', EXPECTATION_TYPES, first);
  if ((isObject(actual) ? actual.message : actual) === first) {
    throw ambiguous(
      'error/message',
      `The error ${isObject(actual) ? 'message ' : ''}"${first}" is identical to the message.`,
    );
  }
  return [undefined, first];
}

function expectSome(actual, args, site) {
  const [expected, message] = readExpectation(actual, args);
  if (actual === NOTHING) {
    const name = expected?.name ? ` (${expected.name})` : '';
    const text = `Missing expected ${eventName(site)}${name}${message ? `: ${message}` : '.'}`;
    throw assertionError({ ...site, actual: undefined, expected, message: text }, false);
  }
  const complaint = expected ? complaintAbout(actual, expected, site) : undefined;
  if (complaint === undefined) return;
  throw isError(message)
    ? message
    : assertionError({ ...site, actual, expected, message: message || complaint }, !message);
}

function isOfKind(actual, kind) {
  if (isRegExp(kind)) return matchesPattern(String(actual), kind);
  if (typeof kind !== 'function') throw invalidArgType('expected', ['Function', 'RegExp'], kind);
  return isInstance(actual, kind) || (!isErrorClass(kind) && kind.call({}, actual) === true);
}

/** An error of another kind than the one named goes on its way unchanged. */
function expectNone(actual, args, site) {
  if (actual === NOTHING) return;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && !isOfKind(actual, expected)) throw actual;
  const text = `Got unwanted ${eventName(site)}${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`;
  throw assertionError({ ...site, actual, expected, message: text }, false);
}

module.exports = { expectNone, expectSome, rejectionOf, thrownBy };
