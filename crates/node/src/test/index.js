// `node:test`: the functions that declare tests, suites and hooks.

const { validateFunction, validateString } = require('runtime/validate');
const { customAssertions } = require('node/test/context');
const { currentRoot } = require('node/test/root');
const { callerLocation, running, Task } = require('node/test/task');

/** The suite being built or the test being run, or else the whole file. */
const currentParent = () => running.getStore() ?? currentRoot();

function declarer(name, type, overrides) {
  const { [name]: declare } = {
    [name]: (...args) => Task.declare(currentParent(), type, args, overrides, callerLocation(declare)),
  };
  return declare;
}

function withVariants(type) {
  const declare = declarer(type, type, undefined);
  for (const variant of ['expectFailure', 'skip', 'todo', 'only']) {
    declare[variant] = declarer(variant, type, { [variant]: true });
  }
  return declare;
}

const hookDeclarer = (kind) => (fn, options) => currentParent().addHook(kind, fn, options);

function register(name, fn) {
  validateString(name, 'name');
  validateFunction(fn, 'fn');
  customAssertions.set(name, fn);
}

const test = withVariants('test');
const suite = withVariants('suite');
let mock;

Object.assign(test, {
  after: hookDeclarer('after'),
  afterEach: hookDeclarer('afterEach'),
  assert: { register },
  before: hookDeclarer('before'),
  beforeEach: hookDeclarer('beforeEach'),
  describe: suite,
  getTestContext: () => running.getStore()?.context,
  it: test,
  run: (options) => require('node/test/run').run(options),
  suite,
  test,
});
Object.defineProperties(test, {
  mock: { get: () => (mock ??= new (require('node/test/mock').MockTracker)()), enumerable: true, configurable: true },
  snapshot: { get: () => require('node/test/snapshot').configuration, enumerable: true, configurable: true },
});

module.exports = test;
