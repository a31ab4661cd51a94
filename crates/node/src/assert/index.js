// `node:assert`. An assertion that holds loads nothing: errors, diffs and deep comparison come on first need.

const OPTIONS = Symbol('assert options');
const DEFAULT_OPTIONS = { diff: 'simple', strict: true, skipPrototype: false };

const deep = () => require('node/util/equal');
const failures = () => require('node/assert/failures');
const exceptions = () => require('node/assert/exceptions');

/** A method that has been taken off its `Assert` behaves as the module's own. */
const optionsOf = (self) => self?.[OPTIONS] ?? DEFAULT_OPTIONS;

/** An assertion about two values, which fails unless `holds(actual, expected, options)`. */
function comparison(name, holds, operator = name) {
  const { [name]: method } = {
    [name](actual, expected, ...message) {
      if (arguments.length < 2) throw require('runtime/errors').missingArgs('actual', 'expected');
      const options = optionsOf(this);
      if (holds(actual, expected, options)) return;
      throw failures().mismatch({ actual, expected, operator, stackStartFn: method, diff: options.diff }, message);
    },
  };
  return method;
}

// biome-ignore lint/suspicious/noDoubleEquals: this is what the legacy assertions mean
const isLooselyEqual = (a, b) => a == b || (Number.isNaN(a) && Number.isNaN(b));
const isDeepEqual = (a, b) => deep().isDeepEqual(a, b);
const isDeepStrictEqual = (a, b, options) => deep().isDeepStrictEqual(a, b, options.skipPrototype);
const not = (holds) => (a, b, options) => !holds(a, b, options);

/** `assert`, `assert.ok` and `assert.strict` are this function under three names. */
function truthiness(name) {
  const { [name]: method } = {
    [name](...args) {
      if (!args[0]) throw failures().falsy(args, method);
    },
  };
  return method;
}

/** Where an assertion was made, and how it wants its diffs. */
const siteOf = (self, method) => ({ stackStartFn: method, operator: method.name, diff: optionsOf(self).diff });

const methods = {
  ok: truthiness('ok'),
  fail(message) {
    throw failures().outright(message, siteOf(this, methods.fail));
  },
  equal: comparison('equal', isLooselyEqual, '=='),
  notEqual: comparison('notEqual', not(isLooselyEqual), '!='),
  deepEqual: comparison('deepEqual', isDeepEqual),
  notDeepEqual: comparison('notDeepEqual', not(isDeepEqual)),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(isDeepStrictEqual)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', not(Object.is)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', (a, b) => deep().isPartialDeepStrictEqual(a, b)),
  match(string, regexp, ...message) {
    failures().checkMatch(string, regexp, true, message, siteOf(this, methods.match));
  },
  doesNotMatch(string, regexp, ...message) {
    failures().checkMatch(string, regexp, false, message, siteOf(this, methods.doesNotMatch));
  },
  throws(fn, ...expectation) {
    exceptions().expectSome(exceptions().thrownBy(fn), expectation, siteOf(this, methods.throws));
  },
  async rejects(promiseFn, ...expectation) {
    const site = { ...siteOf(this, methods.rejects), origin: new Error() };
    exceptions().expectSome(await exceptions().rejectionOf(promiseFn), expectation, site);
  },
  doesNotThrow(fn, ...expectation) {
    exceptions().expectNone(exceptions().thrownBy(fn), expectation, siteOf(this, methods.doesNotThrow));
  },
  async doesNotReject(promiseFn, ...expectation) {
    const site = { ...siteOf(this, methods.doesNotReject), origin: new Error() };
    exceptions().expectNone(await exceptions().rejectionOf(promiseFn), expectation, site);
  },
  ifError(value) {
    if (value !== null && value !== undefined) throw failures().unwanted(value, siteOf(this, methods.ifError));
  },
};

const STRICT_OVERRIDES = {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
};

function withErrorClass(target) {
  return Object.defineProperty(target, 'AssertionError', {
    get: () => require('node/assert/error').AssertionError,
    set(value) {
      Object.defineProperty(target, 'AssertionError', { value, writable: true });
    },
    enumerable: true,
    configurable: true,
  });
}

function Assert(options) {
  if (new.target === undefined) {
    const message = 'Class constructor Assert cannot be invoked without `new`';
    throw require('runtime/errors').codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  const settings = { ...DEFAULT_OPTIONS, ...options };
  if (settings.diff !== undefined) {
    require('runtime/validate').validateOneOf(settings.diff, 'options.diff', ['simple', 'full']);
  }
  Object.defineProperty(withErrorClass(this), OPTIONS, { value: settings });
  if (settings.strict) Object.assign(this, STRICT_OVERRIDES);
}
Object.assign(Assert.prototype, methods);

const strict = withErrorClass(truthiness('strict'));
Object.assign(strict, methods, STRICT_OVERRIDES, { Assert, strict });

module.exports = Object.assign(withErrorClass(truthiness('assert')), methods, { strict, Assert });
