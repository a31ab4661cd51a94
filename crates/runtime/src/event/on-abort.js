// How built-ins listen to an AbortSignal. Works with look-alike signals too, so it loads no event class.

/** A listener added with these very options runs even after `stopImmediatePropagation`, so clean-ups are sure. */
const unstoppableOnce = Object.freeze({ once: true });

/** Calls `listener` when `signal` aborts, or in a microtask if it has. Returns a function that stops listening. */
function onAbort(signal, listener) {
  if (signal.aborted) require('runtime/platform').queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, unstoppableOnce);
  return () => signal.removeEventListener('abort', listener);
}

const weakListeners = new FinalizationRegistry((stopListening) => stopListening());

/** Like `onAbort`, but only for as long as something else keeps `listener` alive. */
function onAbortWeakly(signal, listener) {
  const reference = new WeakRef(listener);
  const stopListening = onAbort(signal, callerOf(reference));
  weakListeners.register(listener, stopListening, reference);
  return () => {
    weakListeners.unregister(reference);
    stopListening();
  };
}

/** Made out here so that the closure cannot hold the listener. */
const callerOf = (reference) => () => reference.deref()?.();

/** The error with which Node's own APIs report that `signal` aborted. */
function abortErrorOf(signal) {
  const { AbortError } = require('runtime/errors');
  return new AbortError(undefined, { cause: signal.reason });
}

module.exports = { abortErrorOf, onAbort, onAbortWeakly, unstoppableOnce };
