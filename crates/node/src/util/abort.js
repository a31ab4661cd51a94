// The parts of `node:util` that deal with abort signals.

const { invalidArgType } = require('runtime/errors');
const { validateAbortSignal } = require('runtime/validate');

/** Drops the listener of a resource that has been collected. */
const abandoned = new FinalizationRegistry(({ signal, listener }) => {
  signal.deref()?.removeEventListener('abort', listener);
});

async function aborted(signal, resource) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  if (Object(resource) !== resource) throw invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return Promise.resolve();
  const { promise, resolve } = Promise.withResolvers();
  signal.addEventListener('abort', resolve, { once: true });
  abandoned.register(resource, { signal: new WeakRef(signal), listener: resolve });
  return promise;
}

function transferableAbortSignal(signal) {
  if (!(signal instanceof require('runtime/event/abort').AbortSignal))
    throw invalidArgType('signal', 'AbortSignal', signal);
  return require('runtime/messaging/streams').makeTransferable(signal);
}

function transferableAbortController() {
  const controller = new (require('runtime/event/abort').AbortController)();
  transferableAbortSignal(controller.signal);
  return controller;
}

module.exports = { aborted, transferableAbortController, transferableAbortSignal };
