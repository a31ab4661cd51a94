// The objects that a test's and a suite's function receive.

const { invalidArgType } = require('runtime/errors');
const { validateFunction, validateNumber, validateObject, validateUint32 } = require('runtime/validate');
const { failure } = require('node/test/failure');
const { LONGEST_TIMEOUT } = require('node/test/settings');
const { clearTimeout, setTimeout } = require('node/timers');

const ASSERTIONS = `deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match
  notDeepEqual notDeepStrictEqual notEqual notStrictEqual partialDeepStrictEqual rejects strictEqual throws`.split(
  /\s+/,
);

/** Added by `test.assert.register`. */
const customAssertions = new Map();

/** How many assertions and subtests a test says it will have. */
class Plan {
  #seen = 0;
  #onReached = null;

  /** `wait` is whether, or for how many milliseconds, to wait for them once the test's function has finished. */
  constructor(count, options = {}) {
    validateUint32(count, 'count');
    validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait === 'number') validateNumber(wait, 'options.wait', 0, LONGEST_TIMEOUT);
    else if (typeof wait !== 'boolean') throw invalidArgType('options.wait', ['boolean', 'number'], wait);
    this.count = count;
    this.wait = wait;
  }

  tally() {
    if (++this.#seen === this.count) this.#onReached?.();
  }

  check() {
    const { count, wait } = this;
    if (this.#seen === count) return undefined;
    if (wait === false || this.#seen > count) {
      throw failure('testCodeFailure', `plan expected ${count} assertions but received ${this.#seen}`);
    }
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        const message = `plan timed out after ${wait}ms with ${this.#seen} assertions when expecting ${count}`;
        reject(failure('testTimeoutFailure', message));
      };
      const timer = wait === true ? undefined : setTimeout(giveUp, wait);
      this.#onReached = () => resolve(clearTimeout(timer));
    });
  }
}

function countedAssertions(task) {
  const assert = require('node/assert');
  const snapshots = () => require('node/test/snapshot');
  function ok(...args) {
    task.plan?.tally();
    if (!args[0]) throw require('node/assert/failures').falsy(args, ok);
  }
  const all = new Map([
    ...ASSERTIONS.map((name) => [name, assert[name]]),
    ['snapshot', (value, options) => snapshots().assertSnapshot(task, value, options)],
    ['fileSnapshot', (value, path, options) => snapshots().assertFileSnapshot(task, value, path, options)],
    ...customAssertions,
  ]);
  const assertions = { __proto__: null, ok };
  for (const [name, fn] of all) {
    assertions[name] = (...args) => {
      task.plan?.tally();
      return Reflect.apply(fn, task.context, args);
    };
  }
  return assertions;
}

function pollUntilQuiet(condition, interval, timeout) {
  return new Promise((resolve, reject) => {
    const options = {};
    let retry;
    let hasExpired = false;
    const deadline = setTimeout(() => {
      hasExpired = true;
      clearTimeout(retry);
      reject(new Error('waitFor() timed out', options));
    }, timeout);
    async function attempt() {
      try {
        resolve(await condition());
        clearTimeout(deadline);
      } catch (error) {
        options.cause = error;
        if (!hasExpired) retry = setTimeout(attempt, interval);
      }
    }
    attempt();
  });
}

class SuiteContext {
  #task;

  constructor(task) {
    this.#task = task;
  }

  get signal() {
    return this.#task.signal;
  }

  get name() {
    return this.#task.name;
  }

  get filePath() {
    return this.#task.root.entryFile;
  }

  get fullName() {
    return this.#task.fullName;
  }

  get passed() {
    return this.#task.error === null;
  }

  /** Failed tests are never run again, so this is always the first. */
  get attempt() {
    return 0;
  }

  diagnostic(message) {
    this.#task.diagnostics.push(message);
  }

  log(message, data) {
    this.#task.root.report.announce('test:log', this.#task, { message, data });
  }
}

class TestContext extends SuiteContext {
  #task;
  #assert;

  constructor(task) {
    super(task);
    this.#task = task;
  }

  get error() {
    return this.#task.error;
  }

  get tags() {
    return Object.freeze([...this.#task.tags]);
  }

  get workerId() {
    return Number(process.env.NODE_TEST_WORKER_ID) || undefined;
  }

  get assert() {
    this.#assert ??= countedAssertions(this.#task);
    return this.#assert;
  }

  get mock() {
    this.#task.mock ??= new (require('node/test/mock').MockTracker)();
    return this.#task.mock;
  }

  plan(count, options) {
    if (this.#task.plan !== null) throw failure('testCodeFailure', 'cannot set plan more than once');
    this.#task.plan = new Plan(count, options);
  }

  runOnly(shouldRunOnlyMarked) {
    this.#task.root.restrictToMarked(this.#task, Boolean(shouldRunOnlyMarked));
  }

  skip(reason) {
    this.#task.skip = reason || true;
  }

  todo(reason) {
    this.#task.todo = reason || true;
  }

  test(...args) {
    const { callerLocation, Task } = require('node/test/task');
    this.#task.plan?.tally();
    return Task.declare(this.#task, 'test', args, undefined, callerLocation(TestContext.prototype.test));
  }

  before(fn, options) {
    this.#task.addHook('before', fn, options);
  }

  after(fn, options) {
    this.#task.addHook('after', fn, options);
  }

  beforeEach(fn, options) {
    this.#task.addHook('beforeEach', fn, options);
  }

  afterEach(fn, options) {
    this.#task.addHook('afterEach', fn, options);
  }

  waitFor(condition, options = {}) {
    validateFunction(condition, 'condition');
    validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validateNumber(interval, 'options.interval', 0, LONGEST_TIMEOUT);
    validateNumber(timeout, 'options.timeout', 0, LONGEST_TIMEOUT);
    return pollUntilQuiet(condition, interval, timeout);
  }
}

module.exports = { customAssertions, Plan, SuiteContext, TestContext };
