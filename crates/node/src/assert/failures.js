// The errors of the assertions about values. A `site` holds the options of `AssertionError` that say which
// assertion failed. A `message` is the list of trailing arguments: a format string and its values, a function
// that makes the text, or an error to throw as it is.

const { format, inspect } = require('runtime/inspect');
const { isError } = require('runtime/inspect/reflect');
const { isRegExp } = require('runtime/types');

const FRAME_START = '\n    at';

const errors = () => require('runtime/errors');

/**
 * `isGenerated` is false when the caller supplied `details.message`. The stack of `details.origin` is added:
 * that of an unwanted error, or the callers that an assertion had before it awaited.
 */
function assertionError(details, isGenerated) {
  const { AssertionError } = require('node/assert/error');
  const error = new AssertionError(details);
  error.generatedMessage = isGenerated;
  const frames = details.origin?.stack;
  if (typeof frames === 'string') error.stack = mergeStacks(error.stack, frames);
  return error;
}

function ambiguous(name, reason) {
  return errors().codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "${name}" argument is ambiguous. ${reason}`);
}

/** A message function that fails gives way to the usual text, which is worth more than its error. */
function callMessage(fn, actual, expected) {
  try {
    const text = fn(actual, expected);
    return typeof text === 'string' ? text : undefined;
  } catch {
    return undefined;
  }
}

function messageText(message, actual, expected) {
  if (message.length === 0) return undefined;
  const [first] = message;
  if (typeof first === 'string') return format(...message);
  const isFunction = typeof first === 'function';
  if (!isFunction && !isError(first)) throw errors().invalidArgType('message', ['string', 'function'], first);
  if (message.length > 1) {
    const what = isFunction ? `with function "${first.name || 'anonymous'}"` : `was passed as error object "${first}"`;
    throw ambiguous('message', `The error message ${what} has trailing arguments that would be ignored.`);
  }
  if (!isFunction) throw first;
  return callMessage(first, actual, expected);
}

function mismatch(details, message) {
  const text = messageText(message, details.actual, details.expected);
  return assertionError({ ...details, message: text }, !text);
}

function falsy(args, stackStartFn) {
  const [actual, ...message] = args;
  const details = { actual, expected: true, operator: '==', stackStartFn };
  if (args.length === 0)
    return assertionError({ ...details, message: 'No value argument passed to `assert.ok()`' }, true);
  const text = (message[0] ?? null) === null ? undefined : messageText(message, actual, true);
  if (text !== undefined) return assertionError({ ...details, message: text }, false);
  const call = require('node/assert/source').callTextAbove(stackStartFn);
  return assertionError(
    { ...details, message: call && `The expression evaluated to a falsy value:\n\n  ${call}\n` },
    true,
  );
}

function outright(message, site) {
  if (isError(message)) return message;
  return assertionError({ ...site, message: message === undefined ? 'Failed' : message }, message === undefined);
}

function matchFailureText(input, regexp, shouldMatch) {
  const verdict = shouldMatch ? 'did not match' : 'was expected to not match';
  return `The input ${verdict} the regular expression ${inspect(regexp)}. Input:\n\n${inspect(input)}\n`;
}

function checkMatch(string, regexp, shouldMatch, message, site) {
  if (!isRegExp(regexp)) throw errors().invalidArgType('regexp', 'RegExp', regexp);
  const isString = typeof string === 'string';
  if (isString && (regexp.exec(string) !== null) === shouldMatch) return;
  const generated = isString
    ? matchFailureText(string, regexp, shouldMatch)
    : `The "string" argument must be of type string. Received type ${typeof string} (${inspect(string)})`;
  const text = (message[0] ?? null) === null ? undefined : messageText(message, string, regexp);
  throw assertionError({ ...site, actual: string, expected: regexp, message: text || generated }, !message.length);
}

/** The frames of `original` go below the assertion's own, less those that the two share. */
function mergeStacks(own, original) {
  const start = original.indexOf(FRAME_START);
  if (start === -1) return own;
  const frames = original.slice(start + 1).split('\n');
  const lines = own.split('\n');
  const firstShared = frames.map((frame) => lines.indexOf(frame)).find((index) => index !== -1);
  return [...lines.slice(0, firstShared), ...frames].join('\n');
}

/** For `ifError`. */
function unwanted(value, site) {
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const what = hasMessage ? value.message || (value.constructor?.name ?? '') : inspect(value);
  const message = `ifError got unwanted exception: ${what}`;
  return assertionError({ ...site, actual: value, expected: null, message, origin: value }, false);
}

module.exports = { ambiguous, assertionError, checkMatch, falsy, matchFailureText, mismatch, outright, unwanted };
