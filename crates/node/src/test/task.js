// A test or a suite: when it runs, with which hooks, and how it ends. A suite's function runs at once and only
// declares its children; a test's function runs in its turn and may start subtests.

const { now } = native('clock');
const { callSites } = require('runtime/errors/stack');
const { validateFunction } = require('runtime/validate');
const { AsyncLocalStorage, AsyncResource } = require('node/async_hooks');
const { Plan, SuiteContext, TestContext } = require('node/test/context');
const { asFailure, causeOf, failure, isCancellation } = require('node/test/failure');
const { resolveConcurrency, validateLimits } = require('node/test/settings');
const { invoke, Step } = require('node/test/step');

/** The task on whose behalf code is running. */
const running = new AsyncLocalStorage();

const nothing = () => {};
const microtasksDone = () => new Promise((resolve) => process.nextTick(resolve));
const outlivedParent = () => failure('cancelledByParent', 'test did not finish before its parent and was cancelled');
/** A mark is true or a reason; undefined when it is not set. */
const markOf = (value) => (value === '' ? true : value || undefined);

function callerLocation(fn) {
  const [site] = callSites(1, fn);
  const name = site?.getFileName();
  if (!name) return undefined;
  const file = name.startsWith('file:') ? require('node/url').fileURLToPath(name) : name;
  return { line: site.getLineNumber(), column: site.getColumnNumber(), file };
}

/** Any of the name, the options and the function may be left out. */
function readArguments(args, overrides) {
  const given = args.find((arg) => typeof arg === 'object' && arg !== null);
  const fn = args.find((arg) => typeof arg === 'function');
  const name = (typeof args[0] === 'string' && args[0]) || fn?.name || '<anonymous>';
  return { name, fn: fn ?? nothing, options: { ...given, ...overrides } };
}

/** `expectFailure` is true, a label, what `assert.throws` takes, or `{ label, match }`. */
function readExpectedFailure(option) {
  if (option === true || typeof option === 'string') return { label: markOf(option) };
  if (!option) return undefined;
  const keys = Object.keys(option);
  const isWrapped = keys.length > 0 && keys.every((key) => key === 'label' || key === 'match');
  return isWrapped ? { label: option.label ?? true, match: option.match } : { label: true, match: option };
}

class Task {
  children = [];
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  diagnostics = [];
  error = null;
  plan = null;
  mock = null;
  duration = 0;
  hasStarted = false;
  hasFinished = false;
  /** Left out by `only` or a name pattern: neither run nor reported. */
  isExcluded = false;
  runsOnlyMarked = false;
  /** Settles when the `before` hooks so far have run, to the first failure or null. */
  setup = null;

  #done = Promise.withResolvers();
  #scope = new AsyncResource('Test');
  #built = null;
  #step = null;
  #controller = null;
  #acceptsChildren = true;
  #nextChild = 0;
  #activeChildren = 0;

  constructor(parent, type, { name, fn, options }, location) {
    validateLimits(options);
    Object.assign(this, { parent, type, name, fn, location, root: parent?.root ?? this });
    this.nesting = parent === null ? -1 : parent.nesting + 1;
    this.id = parent === null ? 0 : ++this.root.taskCount;
    this.limits = { timeout: options.timeout ?? parent?.limits.timeout, signal: options.signal };
    this.concurrency = resolveConcurrency(options.concurrency, parent?.concurrency ?? 1, Infinity);
    this.only = Boolean(options.only);
    this.skip = markOf(options.skip);
    this.todo = markOf(options.todo) ?? (parent?.type === 'suite' && parent.todo !== undefined ? true : undefined);
    this.expectedFailure = readExpectedFailure(options.expectFailure) ?? parent?.expectedFailure;
    this.tags = [...new Set([...(parent?.tags ?? []), ...(options.tags ?? []).map((tag) => tag.toLowerCase())])];
    this.context = type === 'suite' ? new SuiteContext(this) : new TestContext(this);
    if (options.plan !== undefined && type === 'test') this.plan = new Plan(options.plan);
  }

  /** Resolves when the task has finished; at once inside a suite, which runs only when it is complete. */
  static declare(parent, type, args, overrides, location) {
    const isLate = !parent.#acceptsChildren;
    const task = new Task(isLate ? parent.root : parent, type, readArguments(args, overrides), location);
    if (isLate) task.error = failure('parentAlreadyFinished', 'test could not be started because its parent finished');
    task.parent.children.push(task);
    if (task.only) task.root.noteOnly(task);
    task.root.report.announce('test:enqueue', task);
    if (type === 'suite' && task.skip === undefined && !isLate) task.#build();
    task.parent.startChildren();
    return task.parent.type === 'suite' ? Promise.resolve() : task.#done.promise;
  }

  get fullName() {
    return this.nesting > 0 ? `${this.parent.fullName} > ${this.name}` : this.name;
  }

  get signal() {
    this.#controller ??= new (require('runtime/event/abort').AbortController)();
    if (this.hasFinished) this.#controller.abort();
    return this.#controller.signal;
  }

  get isIdle() {
    return this.#activeChildren === 0 && this.#nextChild === this.children.length;
  }

  #build() {
    const declareChildren = async () => running.run(this, () => this.fn.call(this.context, this.context));
    this.#built = declareChildren().catch((error) => this.fail(asFailure('testCodeFailure', error)));
    this.root.waitFor(this.#built);
  }

  addHook(kind, fn, options) {
    validateFunction(fn, 'fn');
    const limits = { timeout: options?.timeout, signal: options?.signal };
    validateLimits(limits);
    this.hooks[kind].push({ kind, fn, limits });
    if (kind === 'before' && this.type !== 'suite') this.#startSetup();
  }

  #startSetup() {
    const hooks = this.hooks.before.splice(0);
    const runHooks = (error) => error ?? this.runHooks(hooks);
    this.setup = this.setup === null ? runHooks(null) : this.setup.then(runHooks);
  }

  /** Resolves to the first failure, or null. Set-up stops there; clean-up carries on. */
  async runHooks(hooks) {
    let first = null;
    for (const { kind, fn, limits } of hooks) {
      const error = await this.#runStep(() => invoke(fn, this.context), limits, 'hookFailed');
      if (error === null) continue;
      first ??= Object.assign(failure('hookFailed', causeOf(error)), { message: `failed running ${kind} hook` });
      if (kind.startsWith('before')) break;
    }
    return first;
  }

  #runStep(work, limits, failureType) {
    this.#step = new Step();
    return this.#step.run(() => (this.parent === null ? work() : running.run(this, work)), limits, failureType);
  }

  /** The `beforeEach` or `afterEach` hooks around a test, as a list for each ancestor from the nearest. */
  #inheritedHooks(kind) {
    const lists = [];
    for (let ancestor = this.parent; ancestor !== null; ancestor = ancestor.parent) lists.push(ancestor.hooks[kind]);
    return this.type === 'test' ? lists : [];
  }

  /** The first failure is the one that counts. */
  fail(error) {
    this.error ??= error;
  }

  /** Fails the task without waiting for what it is doing. */
  interrupt(error) {
    this.fail(error);
    this.#step?.stop(error);
  }

  /** Interrupts the innermost tasks that are running. Returns whether there were any. */
  interruptLeaves(error) {
    const active = this.children.filter((child) => child.hasStarted && !child.hasFinished);
    for (const child of active) if (!child.interruptLeaves(error)) child.interrupt(error);
    return active.length > 0;
  }

  startChildren() {
    while (this.hasStarted && this.#activeChildren < this.concurrency && this.#nextChild < this.children.length) {
      const child = this.children[this.#nextChild++];
      child.isExcluded = !this.root.selects(child);
      if (child.isExcluded) {
        child.#finish();
        continue;
      }
      this.#activeChildren++;
      child.#scope.runInAsyncScope(child.#run, child).then(() => {
        this.#activeChildren--;
        this.startChildren();
      });
    }
  }

  async #run() {
    this.root.report.announce('test:dequeue', this);
    const start = now();
    const runs = this.skip === undefined && this.error === null;
    if (runs) await (this.type === 'suite' ? this.#runSuite() : this.#runTest());
    await this.#cancelChildren();
    if (runs) await this.#cleanUp();
    this.duration = now() - start;
    this.#judge();
    this.#finish();
  }

  async #runTest() {
    this.hasStarted = true;
    if (this.parent.setup !== null) this.fail(await this.parent.setup);
    const hooks = this.#inheritedHooks('beforeEach').reverse().flat();
    if (hooks.length > 0 && this.error === null) this.fail(await this.runHooks(hooks));
    if (this.error !== null) return;
    const work = async () => {
      await invoke(this.fn, this.context);
      await this.plan?.check();
    };
    this.fail(await this.#runStep(work, this.limits, 'testCodeFailure'));
    if (this.setup !== null && this.error === null) this.fail(await this.setup);
    if (this.error === null && !this.isIdle) await this.#letSubtestsFinish();
  }

  /** Subtests that were not awaited may still finish, as long as they wait for nothing but microtasks. */
  async #letSubtestsFinish() {
    const { root } = this;
    for (let seen; seen !== root.progress && !this.isIdle; await microtasksDone()) seen = root.progress;
    root.progress++;
  }

  async #runSuite() {
    await this.#built;
    this.fail(await this.parent.setup);
    if (this.error === null) this.fail(await this.runHooks(this.hooks.before));
    if (this.error !== null) return;
    const work = async () => {
      this.hasStarted = true;
      this.startChildren();
      for (const child of this.children) await child.#done.promise;
    };
    this.fail(await this.#runStep(work, this.limits, 'testCodeFailure'));
  }

  async #cancelChildren() {
    this.#acceptsChildren = false;
    if (this.error !== null) this.#controller?.abort(causeOf(this.error));
    const firstWaiting = this.#nextChild;
    this.#nextChild = this.children.length;
    for (const [index, child] of this.children.entries()) {
      if (child.hasFinished) continue;
      child.interrupt(outlivedParent());
      if (index >= firstWaiting) {
        await child.#cancelChildren();
        child.#finish();
      }
      await child.#done.promise;
    }
  }

  async #cleanUp() {
    const hooks = [...this.#inheritedHooks('afterEach').flat(), ...this.hooks.after];
    if (hooks.length > 0) this.fail(await this.runHooks(hooks));
    this.mock?.reset();
  }

  #judge() {
    if (this.expectedFailure !== undefined && this.children.length === 0 && this.skip === undefined) {
      this.error = this.#judgeExpectedFailure();
    }
    const failed = this.children.filter((child) => child.error !== null && child.todo === undefined).length;
    if (failed > 0) this.fail(failure('subtestsFailed', `${failed} subtest${failed > 1 ? 's' : ''} failed`));
  }

  #judgeExpectedFailure() {
    const { error } = this;
    if (error === null) return failure('expectedFailure', 'test was expected to fail but passed');
    if (isCancellation(error)) return error;
    try {
      const rethrow = () => {
        throw causeOf(error);
      };
      require('node/assert').throws(rethrow, this.expectedFailure.match);
      return null;
    } catch (mismatch) {
      return failure('testCodeFailure', mismatch);
    }
  }

  #finish() {
    this.hasFinished = true;
    this.root.progress++;
    this.#controller?.abort();
    this.root.report.complete(this);
    this.#done.resolve();
  }
}

module.exports = { callerLocation, running, Task };
