// Events as a promise (`once`) and as an async iterator (`on`).

const { invalidArgType } = require('runtime/errors');
const { AsyncIteratorPrototype } = require('runtime/async-iterator');
const { abortErrorOf, onAbort, unstoppableOnce } = require('runtime/event/on-abort');
const { validateAbortSignal, validateInteger, validateObject } = require('runtime/validate');

/** Listeners on one emitter or EventTarget that are all removed together. */
class Subscriptions {
  #source;
  #undo = [];

  constructor(source) {
    this.#source = source;
  }

  listen(name, listener, isOnce = false) {
    const source = this.#source;
    if (typeof source.on === 'function') {
      source[isOnce ? 'once' : 'on'](name, listener);
      this.#undo.push(() => source.removeListener(name, listener));
    } else if (typeof source.addEventListener === 'function') {
      source.addEventListener(name, listener, isOnce ? unstoppableOnce : undefined);
      this.#undo.push(() => source.removeEventListener(name, listener));
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  /** An EventTarget's 'error' event is no failure, so only an emitter's is heard. */
  listenForFailure(awaitedName, signal, fail, isOnce) {
    if (awaitedName !== 'error' && typeof this.#source.on === 'function') this.listen('error', fail, isOnce);
    if (signal) this.#undo.push(onAbort(signal, () => fail(abortErrorOf(signal))));
  }

  cancel() {
    while (this.#undo.length > 0) this.#undo.pop()();
  }
}

function liveSignalOf(options) {
  validateObject(options, 'options');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortErrorOf(signal);
  return signal;
}

// Being async costs two more microtasks, which programs written on Node can observe.
async function once(emitter, name, options) {
  const signal = liveSignalOf(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions(emitter);
    const settleWith = (settle, outcome) => {
      subscriptions.cancel();
      settle(outcome);
    };
    subscriptions.listen(name, (...args) => settleWith(resolve, args), true);
    subscriptions.listenForFailure(name, signal, (error) => settleWith(reject, error), true);
  });
}

/** `select` turns an event's arguments into the value that is yielded. */
function on(emitter, name, options, select = (args) => args) {
  const signal = liveSignalOf(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);

  const subscriptions = new Subscriptions(emitter);
  const backlog = [];
  const waiters = [];
  let failure = null;
  let isPaused = false;
  let isClosed = false;

  function receive(...args) {
    if (waiters.length > 0) {
      waiters.shift().resolve({ done: false, value: select(args) });
    } else if (backlog.push(select(args)) > high && !isPaused) {
      isPaused = true;
      emitter.pause();
    }
  }

  function close() {
    subscriptions.cancel();
    isClosed = true;
    isPaused = false;
    for (const waiter of waiters.splice(0)) waiter.resolve({ done: true, value: undefined });
    return Promise.resolve({ done: true, value: undefined });
  }

  function fail(error) {
    if (waiters.length > 0) waiters.shift().reject(error);
    else failure = error;
    close();
  }

  subscriptions.listen(name, receive);
  for (const closingEvent of options.close ?? []) subscriptions.listen(closingEvent, close);
  subscriptions.listenForFailure(name, signal, fail, false);

  return {
    __proto__: AsyncIteratorPrototype,
    next() {
      if (backlog.length > 0) {
        const value = backlog.shift();
        if (isPaused && backlog.length < low) {
          isPaused = false;
          emitter.resume();
        }
        return Promise.resolve({ done: false, value });
      }
      if (failure) {
        const rejection = Promise.reject(failure);
        failure = null;
        return rejection;
      }
      if (isClosed) return close();
      return new Promise((resolve, reject) => waiters.push({ resolve, reject }));
    },
    return: close,
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
    [Symbol.for('nodejs.watermarkData')]: {
      low,
      high,
      get size() {
        return backlog.length;
      },
      get isPaused() {
        return isPaused;
      },
    },
  };
}

module.exports = { on, once };
