// `Timeout` and `Immediate`: the objects that programs hold. Their order is the loop's business, in Rust.
// The underscored fields are Node's, and packages read them.

const natives = native('timers');
const { startTimer, refreshTimer, cancelTimer, pushImmediate } = natives;
const callWith = require('runtime/call');
const { getContext, setContext } = require('runtime/context');

const MAX_DELAY = 2 ** 31 - 1;
const NOT_QUEUED = -1;
const { apply } = Reflect;
const { slice } = Array.prototype;

/** Timers that have been turned into a number, by that number, and the reverse. */
const timersByNumber = new Map();
const numbers = new WeakMap();
let lastNumber = 0;
let runTimer;
let runImmediate;

function checkCallback(callback) {
  if (typeof callback !== 'function') require('runtime/validate').validateFunction(callback, 'callback');
}

function delayOf(value) {
  const delay = value === undefined ? 1 : value * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (!(delay >= 0 && delay < 1)) require('node/timers/warnings').warnOfDelay(delay);
  return 1;
}

function forgetNumber(timer) {
  if (timersByNumber.size > 0) timersByNumber.delete(numbers.get(timer));
}

class Timeout {
  #id = NOT_QUEUED;
  #isReferenced = true;
  #context = getContext();

  constructor(callback, delay, args, repeats) {
    this._idleTimeout = delay;
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? delay : null;
    this._destroyed = false;
    this.#id = startTimer(this, delay | 0, true, undefined);
  }

  refresh() {
    if (this.#id !== NOT_QUEUED) refreshTimer(this.#id);
    else if (this._idleTimeout >= 0) {
      if (this._destroyed) this.#context = getContext();
      this._destroyed = false;
      this.#id = startTimer(this, this._idleTimeout | 0, this.#isReferenced, undefined);
    }
    return this;
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }

  hasRef() {
    return this.#isReferenced;
  }

  close() {
    this._onTimeout = null;
    this._idleTimeout = -1;
    this._destroyed = true;
    this.#dequeue();
    forgetNumber(this);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    if (!numbers.has(this)) numbers.set(this, ++lastNumber);
    if (!this._destroyed) timersByNumber.set(numbers.get(this), this);
    return numbers.get(this);
  }

  #setReferenced(isReferenced) {
    this.#isReferenced = isReferenced;
    if (this.#id !== NOT_QUEUED) natives.referenceTimer(this.#id, isReferenced);
    return this;
  }

  #dequeue() {
    if (this.#id !== NOT_QUEUED) cancelTimer(this.#id);
    this.#id = NOT_QUEUED;
  }

  static {
    runTimer = (timer) => {
      timer.#id = NOT_QUEUED;
      // An interval counts from just before its callback, and rejoins its list just after, even if that threw.
      const started = timer._repeat ? natives.loopNow() : undefined;
      setContext(timer.#context);
      try {
        if (timer._timerArgs === undefined) timer._onTimeout?.();
        else if (timer._onTimeout) callWith(timer._onTimeout, timer, timer._timerArgs);
      } finally {
        if (timer._repeat && timer._idleTimeout !== -1 && timer._onTimeout) {
          timer.#dequeue();
          timer._idleTimeout = timer._repeat;
          timer.#id = startTimer(timer, delayOf(timer._repeat) | 0, timer.#isReferenced, started);
        } else if (timer.#id === NOT_QUEUED) {
          timer._destroyed = true;
          forgetNumber(timer);
        }
      }
    };
  }
}

class Immediate {
  #id;
  #isReferenced = true;
  #context = getContext();

  constructor(callback, args) {
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    this.#id = pushImmediate(this);
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }

  hasRef() {
    return this.#isReferenced && !this._destroyed;
  }

  [Symbol.dispose]() {
    this._destroyed = true;
    this._onImmediate = null;
    natives.cancelImmediate(this.#id);
  }

  #setReferenced(isReferenced) {
    this.#isReferenced = isReferenced;
    natives.referenceImmediate(this.#id, isReferenced);
    return this;
  }

  static {
    runImmediate = (immediate) => {
      const callback = immediate._onImmediate;
      immediate._destroyed = true;
      immediate._onImmediate = null;
      setContext(immediate.#context);
      if (immediate._argv === undefined) callback.call(immediate);
      else callWith(callback, immediate, immediate._argv);
    };
  }
}

natives.setRunners(runTimer, runImmediate);

function setTimeout(callback, delay, first) {
  checkCallback(callback);
  if (arguments.length > 3) return new Timeout(callback, delayOf(delay), apply(slice, arguments, [2]), false);
  return new Timeout(callback, delayOf(delay), arguments.length === 3 ? [first] : undefined, false);
}

function setInterval(callback, delay, ...args) {
  checkCallback(callback);
  return new Timeout(callback, delayOf(delay), args.length > 0 ? args : undefined, true);
}

function setImmediate(callback, ...args) {
  checkCallback(callback);
  return new Immediate(callback, args.length > 0 ? args : undefined);
}

function clearTimeout(timer) {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === 'number' || typeof timer === 'string') timersByNumber.get(Number(timer))?.close();
}

function clearInterval(timer) {
  clearTimeout(timer);
}

function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate[Symbol.dispose]();
}

for (const schedule of [setTimeout, setImmediate]) {
  Object.defineProperty(schedule, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require('node/timers/promises')[schedule.name],
  });
}

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return require('node/timers/promises');
  },
};
