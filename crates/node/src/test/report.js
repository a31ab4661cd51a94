// Turns tasks into the events that reporters read. Results come in the order of declaration, whatever order
// the tasks finished in.

const { now } = native('clock');
const { isCancellation } = require('node/test/failure');

const SUMMARY_LINES = {
  tests: 'tests',
  suites: 'suites',
  pass: 'passed',
  fail: 'failed',
  cancelled: 'cancelled',
  skipped: 'skipped',
  todo: 'todo',
};

/** To the nanosecond, without the noise of floating point. */
const rounded = (milliseconds) => Number(milliseconds.toFixed(6));

function outcomeOf({ skip, todo, details }) {
  if (skip !== undefined) return 'skipped';
  if (todo !== undefined) return 'todo';
  if (details.error === undefined) return 'passed';
  return isCancellation(details.error) ? 'cancelled' : 'failed';
}

/** Counts the results that pass through it on their way to `send(type, data)`. */
class Tally {
  counts = { tests: 0, failed: 0, passed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0, suites: 0 };
  success = true;
  #start = now();

  constructor(send) {
    this.send = send;
  }

  emit(type, data) {
    if (type === 'test:pass' || type === 'test:fail') {
      const outcome = outcomeOf(data);
      if (outcome === 'failed' || outcome === 'cancelled') this.success = false;
      if (data.nesting === 0) data.testNumber = ++this.counts.topLevel;
      if (data.details.type === 'suite') this.counts.suites++;
      else {
        this.counts.tests++;
        this.counts[outcome]++;
      }
    }
    this.send(type, data);
  }

  note(message) {
    this.send('test:diagnostic', { nesting: 0, message, level: 'info' });
  }

  summary(file) {
    return { success: this.success, counts: this.counts, duration_ms: rounded(now() - this.#start), file };
  }

  /** The events that close a whole run. */
  conclude(notes = []) {
    const summary = this.summary(undefined);
    this.send('test:plan', { nesting: 0, count: this.counts.topLevel });
    for (const message of notes) this.note(message);
    for (const [label, key] of Object.entries(SUMMARY_LINES)) this.note(`${label} ${this.counts[key]}`);
    this.note(`duration_ms ${summary.duration_ms}`);
    this.send('test:summary', summary);
  }
}

function identify({ name, nesting, id, parent, tags, location }) {
  return { name, nesting, testId: id, parentId: parent.id, tags, ...location };
}

function resultOf(task, testNumber) {
  const { error, skip, todo, expectedFailure, parent, type } = task;
  const details = { duration_ms: rounded(task.duration), type };
  const result = { ...identify(task), testNumber, details };
  if (error !== null) details.error = error;
  if (type === 'test' && task.nesting > 0) {
    details.classname = parent.fullName.replaceAll(' > ', '.');
    result.classname = details.classname;
  }
  if (skip !== undefined) result.skip = skip;
  else if (todo !== undefined) result.todo = todo;
  else if (expectedFailure !== undefined) result.expectFailure = expectedFailure.label;
  return result;
}

class Report {
  /** For each task that has begun to be reported: how many children it has passed, and how many of them showed. */
  #progress = new Map();
  #started = new Set();

  constructor(tally) {
    this.tally = tally;
  }

  announce(event, task, extra) {
    this.tally.emit(event, { ...identify(task), type: task.type, ...extra });
  }

  complete(task) {
    if (!task.isExcluded) {
      const result = resultOf(task, task.parent.children.indexOf(task, this.#progress.get(task.parent)?.passed) + 1);
      result.details.passed = task.error === null;
      this.tally.emit('test:complete', result);
    }
    this.#advance(task.root);
  }

  /** Reports the finished tasks below `parent` that no unfinished one comes before. */
  #advance(parent) {
    if (!this.#progress.has(parent)) this.#progress.set(parent, { passed: 0, shown: 0 });
    const progress = this.#progress.get(parent);
    for (; progress.passed < parent.children.length; progress.passed++) {
      const child = parent.children[progress.passed];
      if (child.isExcluded) continue;
      const count = this.#advance(child);
      if (!child.hasFinished) break;
      this.#publish(child, ++progress.shown, count);
    }
    return progress.shown;
  }

  #start(task) {
    if (task.parent === null || this.#started.has(task)) return;
    this.#start(task.parent);
    this.#started.add(task);
    this.tally.emit('test:start', identify(task));
  }

  #publish(task, number, childCount) {
    const { nesting, location } = task;
    this.#start(task);
    if (childCount > 0) this.tally.emit('test:plan', { nesting: nesting + 1, count: childCount, ...location });
    this.tally.emit(task.error === null ? 'test:pass' : 'test:fail', resultOf(task, number));
    for (const message of task.diagnostics) {
      this.tally.emit('test:diagnostic', { nesting, message, level: 'info', ...location });
    }
    this.#started.delete(task);
    this.#progress.delete(task);
  }
}

module.exports = { Report, rounded, Tally };
