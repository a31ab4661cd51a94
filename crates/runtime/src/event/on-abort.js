// How built-ins listen to an AbortSignal. Works with look-alike signals too, so it loads no event class.

/** A listener option: run even after `stopImmediatePropagation`, so that user code cannot block a clean-up. */
const kUnstoppable = Symbol('unstoppable');
const unstoppableOnce = Object.freeze({ once: true, [kUnstoppable]: true });

/** Calls `listener` when `signal` aborts, or in a microtask if it has. Returns a function that stops listening. */
function onAbort(signal, listener) {
  if (signal.aborted) require('runtime/platform').queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, unstoppableOnce);
  return () => signal.removeEventListener('abort', listener);
}

/** The error with which Node's own APIs report that `signal` aborted. */
function abortErrorOf(signal) {
  const { AbortError } = require('runtime/errors');
  return new AbortError(undefined, { cause: signal.reason });
}

module.exports = { abortErrorOf, kUnstoppable, onAbort, unstoppableOnce };
