// The task that stands for a whole process: it picks the tests to run, catches their stray errors, and closes
// the report when the event loop has nothing left to do.

const { inspect } = require('runtime/inspect');
const { isError } = require('runtime/inspect/reflect');
const { asFailure, causeOf, failure } = require('node/test/failure');
const { Report, Tally } = require('node/test/report');
const { commandLineSettings } = require('node/test/settings');
const { running, Task } = require('node/test/task');
const { setImmediate } = require('node/timers');

const NEEDS_ONLY_FLAG = "'only' and 'runOnly' require the --test-only command-line option.";

/** A pattern may match a task's name, an ancestor's, or all of them joined by spaces. */
function matchesAny(task, patterns) {
  const names = [];
  for (let link = task; link.parent !== null; link = link.parent) names.unshift(link.name);
  return [...names, names.join(' ')].some((name) => patterns.some((pattern) => name.search(pattern) !== -1));
}

function describeStrayError(error, event, task) {
  const what = isError(error) ? `${error}` : inspect(error);
  const outcome = `instead triggered an ${event} event.`;
  const activity = `generated asynchronous activity after the test ended. This activity created the error "${what}"`;
  if (task === undefined) {
    return `Error: A resource ${activity} which triggered an ${event} event, caught by the test runner.`;
  }
  const { file, line, column } = task.location ?? {};
  const place = file === undefined ? '' : ` at ${require('node/path').relative('', file)}:${line}:${column}`;
  return `Error: Test "${task.name}"${place} ${activity} and would have caused the test to fail, but ${outcome}`;
}

class Root extends Task {
  taskCount = 0;
  /** Grows whenever a task gets nearer to its end. */
  progress = 0;
  entryFile = process.argv[1];
  /** Called once, after the last test. */
  finalizers = [];
  #unbuilt = 0;
  #isWindingDown = false;
  #listeners = {
    beforeExit: () => this.#onLoopEmpty(),
    uncaughtException: (error) => this.#onStrayError(error, 'uncaughtException'),
    unhandledRejection: (error) => this.#onStrayError(error, 'unhandledRejection'),
  };

  /** `output` has `send(type, data)` and `close()`. `isOneOfMany` when a parent process sums up several files. */
  constructor(settings, output, isOneOfMany) {
    super(null, 'root', { name: '<root>', options: { timeout: settings.timeout } }, undefined);
    Object.assign(this, { settings, output, isOneOfMany });
    this.report = new Report(new Tally(output.send));
    this.runsOnlyMarked = settings.only;
    // Marks in one file say nothing of the others, so there they count only when asked for.
    this.honorsOnly = settings.only || !isOneOfMany;
    for (const [event, listener] of Object.entries(this.#listeners)) process.on(event, listener);
    this.waitFor(Promise.resolve());
  }

  /** No test starts until `promise`, which may declare more of them, has been fulfilled. */
  waitFor(promise) {
    this.#unbuilt++;
    promise.then(() => {
      if (--this.#unbuilt > 0) return;
      this.hasStarted = true;
      this.startChildren();
    });
  }

  noteOnly(task) {
    if (!this.honorsOnly) task.diagnostics.push(NEEDS_ONLY_FLAG);
    for (let { parent } = task; this.honorsOnly && parent !== null; parent = parent.hasStarted ? null : parent.parent) {
      parent.runsOnlyMarked = true;
    }
  }

  restrictToMarked(task, isRestricted) {
    if (this.honorsOnly) task.runsOnlyMarked = isRestricted;
    else if (isRestricted) task.diagnostics.push(NEEDS_ONLY_FLAG);
  }

  selects(task) {
    const { testNamePatterns: wanted, testSkipPatterns: unwanted } = this.settings;
    if (task.parent.runsOnlyMarked && !task.only && !task.runsOnlyMarked) return false;
    if (unwanted.length > 0 && matchesAny(task, unwanted)) return false;
    return wanted.length === 0 || matchesAny(task, wanted) || task.children.some((child) => this.selects(child));
  }

  startChildren() {
    super.startChildren();
    if (!this.hasStarted || !this.isIdle || this.#isWindingDown) return;
    // The `after` hooks cannot wait for an empty loop, since they are what closes the servers that keep it busy.
    this.#isWindingDown = true;
    setImmediate(async () => {
      if (this.isIdle) this.fail(await this.runHooks(this.hooks.after.splice(0)));
      this.#isWindingDown = false;
      if (this.isIdle && (this.settings.forceExit || this.settings.endsWhenIdle)) this.#conclude();
    });
  }

  #onStrayError(error, event) {
    const task = running.getStore();
    if (task !== undefined && !task.hasFinished) {
      task.interrupt(asFailure(event, error));
    } else if (this.hasStarted) {
      this.diagnostics.push(describeStrayError(error, event, task));
      this.report.tally.success = false;
    } else {
      // The file failed to load, which is an ordinary crash.
      this.#stopListening();
      process.nextTick(() => {
        throw error;
      });
    }
  }

  #onLoopEmpty() {
    const reason = 'Promise resolution is still pending but the event loop has already resolved';
    const stuck = failure('cancelledByParent', reason);
    if (this.interruptLeaves(stuck)) {
      // Revives the loop, so that this is called again after the remaining tests.
      setImmediate(() => {});
      return;
    }
    if (!this.isIdle || this.#isWindingDown) this.fail(stuck);
    this.#conclude();
  }

  #stopListening() {
    for (const [event, listener] of Object.entries(this.#listeners)) process.off(event, listener);
  }

  #conclude() {
    this.#stopListening();
    if (root === this && this.settings.endsWhenIdle) root = undefined;
    for (const finalize of this.finalizers) finalize();
    const { tally } = this.report;
    if (this.error !== null) {
      this.diagnostics.push(`Error: ${this.error.message}: ${inspect(causeOf(this.error))}`);
      tally.success = false;
    }
    if (this.isOneOfMany) {
      for (const message of this.diagnostics) tally.note(message);
      tally.send('test:summary', tally.summary(this.entryFile));
    } else {
      tally.conclude(this.diagnostics);
    }
    this.output.close(tally.success);
  }
}

let root;

function installRoot(settings, output, isOneOfMany) {
  root = new Root(settings, output, isOneOfMany);
  return root;
}

function currentRoot() {
  if (root !== undefined) return root;
  const settings = commandLineSettings();
  const isChild = process.env.NODE_TEST_CONTEXT !== undefined;
  const { parentOutput, reporterOutput } = require('node/test/output');
  return installRoot(settings, (isChild ? parentOutput : reporterOutput)(settings), isChild);
}

module.exports = { currentRoot, installRoot };
