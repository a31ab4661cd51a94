// `util.debounce` and `util.throttle`: functions that put their calls off, and return promises of the results.

const { now } = native('clock');
const { AbortError, codedError } = require('runtime/errors');
const check = require('runtime/validate');
const { clearTimeout, setTimeout } = require('node/timers');

const LONGEST_DELAY = 2 ** 31 - 1;

const abortError = (cause) => new AbortError(undefined, cause === undefined ? undefined : { cause });

/** The calls that are waiting, and the timer that they wait for. */
class Backlog {
  calls = [];
  timer = null;
  #hasRef = true;

  constructor(fn, signal) {
    check.validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) throw abortError(signal.reason);
    Object.assign(this, { fn, signal });
  }

  startTimer(callback, delay) {
    this.stopTimer();
    this.timer = setTimeout(() => {
      this.timer = null;
      callback();
    }, delay);
    if (!this.#hasRef) this.timer.unref();
  }

  stopTimer() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  rejectAll(reason) {
    for (const call of this.calls.splice(0)) call.reject(abortError(reason));
  }

  invoke({ self, args }, resolve, reject) {
    try {
      resolve(Reflect.apply(this.fn, self, args));
    } catch (error) {
      reject(error);
    }
  }

  /** The function that the program gets: `admit` decides what becomes of each call, and `onCancel` resets it. */
  wrap(admit, onCancel) {
    const backlog = this;
    function paced(...args) {
      const call = { self: this, args, ...Promise.withResolvers() };
      if (backlog.signal?.aborted) call.reject(abortError(backlog.signal.reason));
      else admit(call);
      return call.promise;
    }
    const setRef = (hasRef) => {
      this.#hasRef = hasRef;
      this.timer?.[hasRef ? 'ref' : 'unref']();
      return paced;
    };
    const cancel = (reason) => {
      this.stopTimer();
      this.rejectAll(reason);
      onCancel?.();
    };
    this.signal?.addEventListener('abort', () => cancel(this.signal.reason), { once: true });
    Object.assign(paced, { cancel, ref: () => setRef(true), unref: () => setRef(false) });
    return Object.defineProperties(paced, {
      name: { value: this.fn.name },
      length: { value: this.fn.length },
      pending: { get: () => this.calls.at(-1)?.promise ?? null },
      pendingCount: { get: () => this.calls.length },
    });
  }
}

function debounce(fn, wait, options = {}) {
  check.validateFunction(fn, 'fn');
  check.validateInteger(wait, 'wait', 0, LONGEST_DELAY);
  check.validateObject(options, 'options');
  const { leading = false, rejectOnCancel = false, signal } = options;
  check.validateBoolean(leading, 'options.leading');
  check.validateBoolean(rejectOnCancel, 'options.rejectOnCancel');
  const backlog = new Backlog(fn, signal);

  /** The latest call is made, and answers them all. */
  function answer(calls) {
    const settleAll = (how) => (outcome) => {
      for (const call of calls) call[how](outcome);
    };
    if (calls.length > 0) backlog.invoke(calls.at(-1), settleAll('resolve'), settleAll('reject'));
  }
  function flush() {
    backlog.stopTimer();
    answer(backlog.calls.splice(0));
  }
  function admit(call) {
    const isLeading = leading && backlog.timer === null;
    if (rejectOnCancel) backlog.rejectAll();
    backlog.startTimer(flush, wait);
    if (isLeading) answer([call]);
    else backlog.calls.push(call);
  }
  return Object.assign(backlog.wrap(admit), { flush });
}

function readThrottleOptions(options) {
  check.validateObject(options, 'options');
  const { concurrency = Infinity, maxPending = Infinity, overflow = 'queue', signal, strict = false } = options;
  if (concurrency !== Infinity) check.validateInteger(concurrency, 'options.concurrency', 1);
  if (maxPending !== Infinity) check.validateInteger(maxPending, 'options.maxPending', 0);
  check.validateOneOf(overflow, 'options.overflow', ['queue', 'drop']);
  check.validateBoolean(strict, 'options.strict');
  return { concurrency, room: overflow === 'drop' ? 0 : maxPending, signal, strict };
}

function throttle(fn, limit, interval, options = {}) {
  check.validateFunction(fn, 'fn');
  check.validateInteger(limit, 'limit', 1);
  check.validateInteger(interval, 'interval', 0, LONGEST_DELAY);
  const { concurrency, room, signal, strict } = readThrottleOptions(options);
  const backlog = new Backlog(fn, signal);
  /** When each call that still counts began. A strict window rolls; otherwise it empties at once. */
  const starts = [];
  let active = 0;

  function timeUntilRateAllows() {
    while (now() - starts[0] >= interval) starts.splice(0, strict ? 1 : starts.length);
    return starts.length < limit ? 0 : Math.max(starts[0] + interval - now(), 1);
  }
  function start(call) {
    starts.push(now());
    active++;
    const release = (settle) => (outcome) => {
      active--;
      settle(outcome);
      drain();
    };
    new Promise((resolve, reject) => backlog.invoke(call, resolve, reject)).then(
      release(call.resolve),
      release(call.reject),
    );
  }
  function drain() {
    while (backlog.calls.length > 0 && active < concurrency) {
      const delay = timeUntilRateAllows();
      if (delay > 0) return backlog.startTimer(drain, Math.ceil(delay));
      start(backlog.calls.shift());
    }
  }
  const hasImmediateCapacity = () =>
    !signal?.aborted && backlog.calls.length === 0 && active < concurrency && timeUntilRateAllows() === 0;
  function admit(call) {
    if (hasImmediateCapacity() || backlog.calls.length < room) {
      backlog.calls.push(call);
      drain();
      return;
    }
    // Dropping is routine, so a caller need not handle it.
    call.promise.catch(() => {});
    call.reject(codedError(Error, 'ERR_THROTTLED', 'The call was dropped by the throttled function'));
  }
  const throttled = Object.assign(
    backlog.wrap(admit, () => starts.splice(0)),
    { hasImmediateCapacity },
  );
  return Object.defineProperty(throttled, 'activeCount', { get: () => active });
}

module.exports = { debounce, throttle };
