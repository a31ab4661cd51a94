// What readable, writable and transform streams share: reacting to a program's callbacks, lazy promises and queues.
//
// Each kind of stream is a public class over a "core", which holds the state and the algorithms of
// https://streams.spec.whatwg.org. A core makes a promise only when a program can see it, and otherwise spends the
// same number of microtasks as that promise would have.

const deferred = require('runtime/deferred');
const { queueMicrotask: later } = require('runtime/context/microtasks');

const { markHandled } = native('introspect');

const errors = () => require('runtime/errors');

/** What a built-in source or sink returns when it will itself tell the controller that it is done. */
const WILL_REPORT = Symbol('willReport');

function nothing() {}

const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';
const stateError = (reason) => errors().invalidState(reason, TypeError);
const rangeError = (name, value) => errors().invalidArgValue(name, value, 'is invalid', RangeError);

/** Calls `algorithm(argument)` and, a microtask after its result has settled, one of the two reactions. */
function runAlgorithm(algorithm, argument, onDone, onFailure) {
  let result;
  try {
    result = algorithm(argument);
  } catch (error) {
    result = Promise.reject(error);
  }
  if (isObject(result)) Promise.resolve(result).then(onDone, onFailure);
  else if (result !== WILL_REPORT) later(onDone);
}

/** The result of `start` is always wrapped in a new promise, so a promise costs it two more microtasks. */
function afterStart(result, onDone, onFailure) {
  if (isObject(result)) new Promise((resolve) => resolve(result)).then(onDone, onFailure);
  else later(onDone);
}

/** The method `name` of a program's source, sink or transformer, bound to it; `nothing` if there is none. */
function methodOf(owner, name, ownerName) {
  const method = owner[name];
  if (method === undefined || method === null) return nothing;
  if (typeof method !== 'function') throw errors().invalidArgType(`${ownerName}.${name}`, 'Function', method);
  return method.bind(owner);
}

/** Calls `algorithm` for a promise of its result. */
const promiseFrom = async (algorithm, ...args) => algorithm(...args);

/** A promise that is made only if it is asked for, and whose rejection is never reported as unhandled. */
class LazyPromise {
  isPending = true;
  #isRejected = false;
  #reason;
  #deferred = null;

  get promise() {
    if (this.#deferred === null) {
      this.#deferred = deferred();
      markHandled(this.#deferred.promise);
      if (!this.isPending) this.#deliver();
    }
    return this.#deferred.promise;
  }

  #deliver() {
    if (this.#isRejected) this.#deferred?.reject(this.#reason);
    else this.#deferred?.resolve();
  }

  resolve() {
    if (!this.isPending) return;
    this.isPending = false;
    this.#deliver();
  }

  /** If it has settled already, those who ask from now on get another promise. */
  reject(reason) {
    if (!this.isPending) this.#deferred = null;
    this.isPending = false;
    this.#isRejected = true;
    this.#reason = reason;
    this.#deliver();
  }

  reset() {
    this.isPending = true;
    this.#isRejected = false;
    this.#deferred = null;
  }
}

/** https://streams.spec.whatwg.org/#queue-with-sizes */
class SizedQueue {
  /** A list of `{ value, size, next }`. */
  #head = null;
  #tail = null;
  totalSize = 0;

  get isEmpty() {
    return this.#head === null;
  }

  get first() {
    return this.#head?.value;
  }

  push(value, givenSize) {
    const size = +givenSize;
    if (!(size >= 0 && size < Infinity)) throw rangeError('size', givenSize);
    const entry = { value, size, next: null };
    if (this.#tail === null) this.#head = entry;
    else this.#tail.next = entry;
    this.#tail = entry;
    this.totalSize += size;
  }

  shift() {
    const entry = this.#head;
    this.#head = entry.next;
    if (entry.next === null) this.#tail = null;
    // An old entry that pointed on would drag the rest out of the nursery.
    entry.next = null;
    // Rounding can take the total below zero.
    this.totalSize = Math.max(0, this.totalSize - entry.size);
    return entry.value;
  }

  clear() {
    this.#head = null;
    this.#tail = null;
    this.totalSize = 0;
  }
}

const countChunk = () => 1;

/** Checks a queuing strategy and fills in its defaults. */
function strategyFrom(strategy, defaultHighWaterMark) {
  const size = strategy?.size;
  const given = strategy?.highWaterMark;
  if (size !== undefined && typeof size !== 'function')
    throw errors().invalidArgType('strategy.size', 'Function', size);
  const highWaterMark = given === undefined ? defaultHighWaterMark : +given;
  if (!(highWaterMark >= 0)) throw rangeError('strategy.highWaterMark', given);
  return { highWaterMark, size: size ?? countChunk };
}

/** One error serves every release of a lock, which is frequent and seldom looked at. */
function sharedStateError(reason) {
  let error;
  return () => {
    error ??= stateError(reason);
    return error;
  };
}

/** The symbols by which Node's stream utilities, and packages that copy them, ask about a web stream. */
const interop = {
  closed: Symbol.for('nodejs.webstream.isClosedPromise'),
  disturbed: Symbol.for('nodejs.stream.disturbed'),
  errored: Symbol.for('nodejs.stream.errored'),
  fail: Symbol.for('nodejs.webstream.controllerErrorFunction'),
  readable: Symbol.for('nodejs.stream.readable'),
  writable: Symbol.for('nodejs.stream.writable'),
};

module.exports = {
  LazyPromise,
  SizedQueue,
  WILL_REPORT,
  afterStart,
  countChunk,
  interop,
  isObject,
  later,
  methodOf,
  nothing,
  promiseFrom,
  rangeError,
  runAlgorithm,
  sharedStateError,
  stateError,
  strategyFrom,
};
