// `mock.timers`: a clock that moves only when told, and the timer functions and `Date` that read it.

const { invalidArgType, invalidArgValue, invalidState } = require('runtime/errors');
const { abortErrorOf } = require('runtime/event/on-abort');
const { isDate } = require('runtime/types');
const { validateAbortSignal, validateArray, validateString } = require('runtime/validate');
const { restorerOf } = require('node/test/mock');
const { LONGEST_TIMEOUT } = require('node/test/settings');
const timers = require('node/timers');
const timerPromises = require('node/timers/promises');

/** Puts an immediate ahead of every timer that is due now. */
const IMMEDIATE_DELAY = -1;

class Timeout {
  #clock;
  #hasRef = true;

  constructor(clock, id, callback, delay, repeats, args) {
    this.#clock = clock;
    Object.assign(this, { id, callback, delay, repeats, args, runAt: 0 });
  }

  hasRef() {
    return this.#hasRef;
  }

  ref() {
    this.#hasRef = true;
    return this;
  }

  unref() {
    this.#hasRef = false;
    return this;
  }

  refresh() {
    this.#clock.schedule(this, this.#clock.now + this.delay);
    return this;
  }

  close() {
    this.#clock.cancel(this);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

class Clock {
  /** The earliest first, since a new timer is most often the latest. */
  queue = [];
  #queuedById = new Map();
  #lastId = 0;

  constructor(now) {
    this.now = now;
  }

  start(callback, delay, repeats, args) {
    return new Timeout(this, ++this.#lastId, callback, delay, repeats, args).refresh();
  }

  /** Where `timer` is in the queue, or belongs. */
  #placeOf({ runAt, id }) {
    let [low, high] = [0, this.queue.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const other = this.queue[middle];
      if ((other.runAt - runAt || other.id - id) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  schedule(timer, runAt) {
    this.cancel(timer);
    timer.runAt = runAt;
    this.queue.splice(this.#placeOf(timer), 0, timer);
    this.#queuedById.set(timer.id, timer);
  }

  /** Takes a timer or its id. A timer of another clock may have the same id as one of these. */
  cancel(timer) {
    const queued = this.#queuedById.get(Number(timer));
    if (queued === undefined || (typeof timer === 'object' && timer !== queued)) return;
    this.#queuedById.delete(queued.id);
    this.queue.splice(this.#placeOf(queued), 1);
  }

  advance(milliseconds) {
    this.now += milliseconds;
    while (this.queue[0]?.runAt <= this.now) {
      const timer = this.queue.shift();
      this.#queuedById.delete(timer.id);
      if (timer.repeats) this.schedule(timer, timer.runAt + Math.max(timer.delay, 1));
      Reflect.apply(timer.callback, undefined, timer.args);
    }
  }
}

const toDelay = (delay = 1) => (delay > LONGEST_TIMEOUT ? 1 : Math.max(Number(delay) || 0, 0));

function sleep(clock, delay, value, { signal } = {}) {
  return new Promise((resolve, reject) => {
    validateAbortSignal(signal, 'options.signal');
    const abort = () => {
      timer.close();
      reject(abortErrorOf(signal));
    };
    const wake = () => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    };
    const timer = clock.start(wake, delay, false, []);
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

async function* repeat(clock, delay, value, { signal } = {}) {
  validateAbortSignal(signal, 'options.signal');
  let due = 0;
  let wake = () => {};
  const onTick = () => {
    due++;
    wake();
  };
  const timer = clock.start(onTick, delay, true, []);
  const onAbort = () => {
    timer.close();
    wake();
  };
  signal?.addEventListener('abort', onAbort);
  try {
    while (!signal?.aborted) {
      if (due === 0) await new Promise((resolve) => (wake = resolve));
      for (; due > 0; due--) yield value;
    }
    throw abortErrorOf(signal);
  } finally {
    timer.close();
    signal?.removeEventListener('abort', onAbort);
  }
}

function mockDate(clock) {
  const RealDate = globalThis.Date;
  if (RealDate.isMock) throw invalidState('Date is already being mocked!');
  function MockDate(...args) {
    if (new.target === undefined) return new RealDate(clock.now).toString();
    return Reflect.construct(RealDate, args.length === 0 ? [clock.now] : args, new.target);
  }
  Object.defineProperties(MockDate, Object.getOwnPropertyDescriptors(RealDate));
  return Object.assign(MockDate, { now: () => clock.now, isMock: true, toString: () => RealDate.toString() });
}

function timerPair(clock, kind, start, promised) {
  const pair = [
    [`set${kind}`, start],
    [`clear${kind}`, (timer) => clock.cancel(timer)],
  ];
  if (kind !== 'Interval') start[Symbol.for('nodejs.util.promisify.custom')] = promised;
  const replacements = [globalThis, timers].flatMap((object) => pair.map(([key, fn]) => [object, key, fn]));
  return [...replacements, [timerPromises, `set${kind}`, promised]];
}

/** For each API, the properties that mocking it replaces, as `[object, key, value]`. */
const REPLACEMENTS = {
  __proto__: null,
  setTimeout: (clock) =>
    timerPair(
      clock,
      'Timeout',
      (callback, delay, ...args) => clock.start(callback, toDelay(delay), false, args),
      (delay, value, options) => sleep(clock, toDelay(delay), value, options),
    ),
  setInterval: (clock) =>
    timerPair(
      clock,
      'Interval',
      (callback, delay, ...args) => clock.start(callback, toDelay(delay), true, args),
      (delay, value, options) => repeat(clock, toDelay(delay), value, options),
    ),
  setImmediate: (clock) =>
    timerPair(
      clock,
      'Immediate',
      (callback, ...args) => clock.start(callback, IMMEDIATE_DELAY, false, args),
      (value, options) => sleep(clock, IMMEDIATE_DELAY, value, options),
    ),
  Date: (clock) => [[globalThis, 'Date', mockDate(clock)]],
  'scheduler.wait': (clock) => [
    [timerPromises.scheduler, 'wait', (delay, options) => sleep(clock, toDelay(delay), undefined, options)],
  ],
  'AbortSignal.timeout': (clock) => {
    const { AbortController, AbortSignal } = require('runtime/event/abort');
    const { DOMException } = require('runtime/exception');
    function timeout(delay) {
      const controller = new AbortController();
      const expire = () =>
        controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
      clock.start(expire, toDelay(delay), false, []);
      return controller.signal;
    }
    return [[AbortSignal, 'timeout', timeout]];
  },
};

function validateTime(time, name) {
  if (typeof time !== 'number') throw invalidArgType(name, 'number', time);
  if (!(time >= 0)) throw invalidArgValue(name, time, 'must be a positive integer');
}

class MockTimers {
  #clock = null;
  #restorers = [];

  #enabledClock() {
    if (this.#clock === null) throw invalidState('You should enable MockTimers first by calling the .enable function');
    return this.#clock;
  }

  enable({ apis = Object.keys(REPLACEMENTS), now = 0 } = {}) {
    if (this.#clock !== null) throw invalidState('MockTimers is already enabled!');
    const start = isDate(now) ? now.getTime() : now;
    validateTime(start, 'now');
    validateArray(apis, 'options.apis');
    for (const [index, api] of apis.entries()) {
      validateString(api, `options.apis[${index}]`);
      if (!(api in REPLACEMENTS)) throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    }
    const clock = new Clock(start);
    const replacements = [...new Set(apis)].flatMap((api) => REPLACEMENTS[api](clock));
    this.#clock = clock;
    for (const [object, key, value] of replacements) {
      this.#restorers.push(restorerOf(object, key));
      Object.defineProperty(object, key, { value, writable: true, configurable: true });
    }
  }

  tick(milliseconds = 1) {
    const clock = this.#enabledClock();
    validateTime(milliseconds, 'time');
    clock.advance(milliseconds);
  }

  /** Timers that this makes overdue wait for the next `tick`. */
  setTime(time = 0) {
    validateTime(time, 'time');
    this.#enabledClock().now = time;
  }

  runAll() {
    const clock = this.#enabledClock();
    if (clock.queue.length > 0) clock.advance(Math.max(clock.queue.at(-1).runAt - clock.now, 0));
  }

  reset() {
    while (this.#restorers.length > 0) this.#restorers.pop()();
    this.#clock = null;
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
