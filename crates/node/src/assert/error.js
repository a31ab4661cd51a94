// `AssertionError`.

const { setStackHeader } = require('runtime/errors/stack');
const { inspect } = require('runtime/inspect');
const { validateObject } = require('runtime/validate');
const { describeFailure } = require('node/assert/message');

const MOST_LINES = 10;
const MOST_CHARACTERS = 512;

function abridged(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', MOST_LINES + 1);
  if (lines.length > MOST_LINES) return `${lines.slice(0, MOST_LINES).join('\n')}\n...`;
  return value.length > MOST_CHARACTERS ? `${value.slice(MOST_CHARACTERS)}...` : value;
}

class AssertionError extends Error {
  constructor(options) {
    validateObject(options, 'options');
    const { message, actual, expected, operator, diff = 'simple' } = options;
    super(describeFailure({ message, actual, expected, operator, diff }));
    this.generatedMessage = !message;
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true, configurable: true });
    Object.assign(this, { code: 'ERR_ASSERTION', actual, expected, operator, diff });
    setStackHeader(this, AssertionError.prototype.toString.call(this));
    Error.captureStackTrace(this, options.stackStartFn ?? options.stackStartFunction ?? new.target);
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message already shows both values, so as properties they are kept short. */
  [inspect.custom](_depth, options) {
    const { actual, expected } = this;
    Object.assign(this, { actual: abridged(actual), expected: abridged(expected) });
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

module.exports = { AssertionError };
