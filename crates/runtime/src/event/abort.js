// AbortController and AbortSignal: https://dom.spec.whatwg.org/#aborting-ongoing-activities
//
// A signal from `any` looks at its sources when it is asked. They know of it only while it has listeners, so making
// such signals from a long-lived one leaves nothing behind.

const { Event, EventTarget, defineEventHandler, fireEvent, listenersOf } = require('runtime/event');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

const signalState = createSlot('AbortSignal');

/** Orders the making and the aborting of signals. */
let sequence = 0;

function exception(message, name) {
  const { DOMException } = require('runtime/exception');
  return new DOMException(message, name);
}

function defaultReason() {
  const { page } = require('runtime/platform');
  return exception(page ? 'signal is aborted without reason' : 'This operation was aborted', 'AbortError');
}

class SignalState {
  madeAt = ++sequence;
  /** 0 until it aborts. */
  abortedAt = 0;
  reason = undefined;
  /** For a signal from `any` that may yet abort: the plain signals that it follows. */
  sources = null;
  /** Signals from `any` that follow this one and have listeners. */
  followers = null;
  /** For a signal from `timeout`: what its timer holds. */
  timerHold = null;

  constructor() {
    this.signal = signalState.fill(Reflect.construct(EventTarget, [], AbortSignal), this);
    this.listeners = listenersOf(this.signal);
    this.listeners.limit = 0;
  }

  isAborted() {
    if (this.sources === null) return this.abortedAt !== 0;
    let first = null;
    for (const source of this.sources) {
      if (source.abortedAt !== 0 && (first === null || source.abortedAt < first.abortedAt)) first = source;
    }
    if (first !== null) this.#markAborted(first.reason);
    return first !== null;
  }

  #markAborted(reason) {
    this.abortedAt = ++sequence;
    this.reason = reason;
    this.#follow(false);
    this.sources = null;
  }

  abort(reason) {
    if (this.abortedAt !== 0) return;
    this.#markAborted(reason);
    const followers = this.followers === null ? [] : Array.from(this.followers).sort((a, b) => a.madeAt - b.madeAt);
    for (const follower of followers) follower.#markAborted(reason);
    this.#announce();
    for (const follower of followers) follower.#announce();
  }

  #announce() {
    if (this.listeners.count('abort') > 0) fireEvent(this.signal, new Event('abort'));
  }

  /** Keeps a signal that can abort by itself reachable exactly while someone listens. */
  trackListeners() {
    this.listeners.onChange = (type, count) => {
      if (type !== 'abort' || this.isAborted()) return;
      this.#follow(count > 0);
      this.#updateTimerHold();
    };
  }

  #follow(isListening) {
    if (this.sources === null) return;
    for (const source of this.sources) {
      source.followers ??= new Set();
      if (isListening) source.followers.add(this);
      else source.followers.delete(this);
      source.#updateTimerHold();
    }
  }

  #updateTimerHold() {
    if (this.timerHold === null) return;
    this.timerHold.strong = this.listeners.count('abort') > 0 || this.followers?.size > 0 ? this : null;
  }
}

const unwatchedTimers = new FinalizationRegistry((timer) => require('runtime/platform').clearTimer(timer));

function startTimer(hold, delay) {
  const expire = () => hold.weak.deref()?.abort(exception('The operation was aborted due to timeout', 'TimeoutError'));
  const { page, setTimer } = require('runtime/platform');
  // A page stays open for a timeout, as for any other timer.
  return page ? setTimer(expire, Math.trunc(delay)) : setTimer(expire, delay, { ref: false });
}

function statesOf(signals) {
  const { codedError } = require('runtime/errors');
  const invalid = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  if (typeof signals !== 'object' || typeof signals?.[Symbol.iterator] !== 'function') {
    throw invalid('signals cannot be converted to sequence.');
  }
  return Array.from(signals, (signal, index) => {
    const state = signalState.peek(signal);
    if (state === undefined) throw invalid(`signals[${index}] is not of type AbortSignal.`);
    return state;
  });
}

class AbortSignal extends EventTarget {
  constructor() {
    super();
    refuseConstruction();
  }

  static abort(reason = defaultReason()) {
    const state = new SignalState();
    state.abort(reason);
    return state.signal;
  }

  static timeout(delay) {
    if (!require('runtime/platform').page) require('runtime/validate').validateUint32(delay, 'delay');
    else if (!(delay > -1 && Number.isFinite(+delay))) throw new TypeError('The delay is out of range');
    const state = new SignalState();
    state.timerHold = { weak: new WeakRef(state), strong: null };
    state.trackListeners();
    unwatchedTimers.register(state, startTimer(state.timerHold, delay));
    return state.signal;
  }

  static any(signals) {
    const inputs = statesOf(signals);
    const state = new SignalState();
    const aborted = inputs.find((input) => input.isAborted());
    if (aborted) {
      state.abort(aborted.reason);
    } else {
      state.sources = Array.from(new Set(inputs.flatMap((input) => input.sources ?? input)));
      state.trackListeners();
    }
    return state.signal;
  }

  get aborted() {
    return signalState.of(this).isAborted();
  }

  get reason() {
    const state = signalState.of(this);
    return state.isAborted() ? state.reason : undefined;
  }

  throwIfAborted() {
    const state = signalState.of(this);
    if (state.isAborted()) throw state.reason;
  }
}
defineEventHandler(AbortSignal.prototype, 'abort');
defineInterface(AbortSignal, (signal) => ({ aborted: signal.aborted }));

class AbortController {
  #state = null;

  get signal() {
    this.#state ??= new SignalState();
    return this.#state.signal;
  }

  abort(reason = undefined) {
    this.#state ??= new SignalState();
    if (!this.#state.isAborted()) this.#state.abort(reason === undefined ? defaultReason() : reason);
  }
}
defineInterface(AbortController, (controller) => ({ signal: controller.signal }));

module.exports = { AbortController, AbortSignal };
