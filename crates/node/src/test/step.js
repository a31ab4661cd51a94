// One call of a test's or a hook's function, which ends when that finishes or when something stops it first.

const { AbortError } = require('runtime/errors');
const { isPromise } = require('runtime/types');
const { asFailure, failure, timedOut } = require('node/test/failure');
const { clearTimeout, setTimeout } = require('node/timers');

/** A function with a second parameter takes a callback there. */
function callWithCallback(fn, context) {
  const { promise, resolve, reject } = Promise.withResolvers();
  let calls = 0;
  const returned = fn.call(context, context, (error) => {
    if (++calls === 2) throw failure('multipleCallbackInvocations', 'callback invoked multiple times');
    if (error) reject(error);
    else resolve();
  });
  if (!isPromise(returned)) return promise;
  for (const abandoned of [promise, returned]) abandoned.catch(() => {});
  throw failure('callbackAndPromisePresent', 'passed a callback but also returned a Promise');
}

const invoke = (fn, context) => (fn.length === 2 ? callWithCallback(fn, context) : fn.call(context, context));

const abortFailure = (signal) => failure('testAborted', signal.reason ?? new AbortError('The test was aborted'));

class Step {
  #outcome = Promise.withResolvers();
  #timer;
  #signal;
  #onAbort = () => this.stop(abortFailure(this.#signal));

  /** Resolves to a failure, or to null. What `work` throws becomes a failure of `failureType`. */
  run(work, { timeout, signal }, failureType) {
    if (signal?.aborted) return Promise.resolve(abortFailure(signal));
    this.#signal = signal;
    signal?.addEventListener('abort', this.#onAbort);
    if ((timeout ?? Infinity) !== Infinity) this.#timer = setTimeout(() => this.stop(timedOut(timeout)), timeout);
    new Promise((resolve) => resolve(work())).then(
      () => this.stop(null),
      (error) => this.stop(asFailure(failureType, error)),
    );
    return this.#outcome.promise;
  }

  stop(outcome) {
    clearTimeout(this.#timer);
    this.#signal?.removeEventListener('abort', this.#onAbort);
    this.#outcome.resolve(outcome);
  }
}

module.exports = { abortFailure, invoke, Step };
