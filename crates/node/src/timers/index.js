// `Timeout` and `Immediate`: the objects that programs hold. Their order is the loop's business, in Rust.
// Packages read the fields that Node has too. None is private, because those would take a second allocation.

const natives = native('timers');
const { startTimer, refreshTimer, cancelTimer, pushImmediate } = natives;
const callWith = require('runtime/call');
const { getContext, setContext } = require('runtime/context');

const MAX_DELAY = 2 ** 31 - 1;
const NOT_QUEUED = -1;
const REFERENCED = 1;
const ONE_ARGUMENT = 2;
const NUMBERED = 4;
const { apply } = Reflect;
const { slice } = Array.prototype;

/** Timers that have been turned into a number, by that number, and the reverse. */
const timersByNumber = new Map();
const numbers = new WeakMap();
let lastNumber = 0;

const flagsFor = (argumentCount) => (argumentCount === 1 ? REFERENCED | ONE_ARGUMENT : REFERENCED);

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
  if (timer._flags & NUMBERED) timersByNumber.delete(numbers.get(timer));
}

function queueTimer(timer, delay, from) {
  timer._id = startTimer(timer, delay | 0, (timer._flags & REFERENCED) !== 0, from);
}

function dequeueTimer(timer) {
  if (timer._id !== NOT_QUEUED) cancelTimer(timer._id);
  timer._id = NOT_QUEUED;
}

function setReferenced(scheduled, isReferenced, tellLoop) {
  scheduled._flags = isReferenced ? scheduled._flags | REFERENCED : scheduled._flags & ~REFERENCED;
  if (scheduled._id > NOT_QUEUED) tellLoop(scheduled._id, isReferenced);
  return scheduled;
}

/** `args` is nothing, the one argument or an array, as `flags` say. */
function invoke(callback, scheduled, args, flags) {
  if (flags & ONE_ARGUMENT) callback.call(scheduled, args);
  else if (args === undefined) callback.call(scheduled);
  else callWith(callback, scheduled, args);
}

class Timeout {
  constructor(callback, delay, args, flags, repeat) {
    this._idleTimeout = delay;
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeat;
    this._destroyed = false;
    this._flags = flags;
    this._context = getContext();
    this._id = startTimer(this, delay | 0, true, undefined);
  }

  refresh() {
    if (this._id !== NOT_QUEUED) refreshTimer(this._id);
    else if (this._idleTimeout >= 0) {
      if (this._destroyed) this._context = getContext();
      this._destroyed = false;
      queueTimer(this, this._idleTimeout, undefined);
    }
    return this;
  }

  ref() {
    return setReferenced(this, true, natives.referenceTimer);
  }

  unref() {
    return setReferenced(this, false, natives.referenceTimer);
  }

  hasRef() {
    return (this._flags & REFERENCED) !== 0;
  }

  close() {
    this._onTimeout = null;
    this._idleTimeout = -1;
    this._destroyed = true;
    dequeueTimer(this);
    forgetNumber(this);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    if (!numbers.has(this)) numbers.set(this, ++lastNumber);
    if (!this._destroyed) timersByNumber.set(numbers.get(this), this);
    this._flags |= NUMBERED;
    return numbers.get(this);
  }
}

function runTimer(timer) {
  timer._id = NOT_QUEUED;
  // An interval counts from just before its callback, and rejoins its list just after, even if that threw.
  const started = timer._repeat ? natives.loopNow() : undefined;
  setContext(timer._context);
  try {
    if (timer._onTimeout) invoke(timer._onTimeout, timer, timer._timerArgs, timer._flags);
  } finally {
    if (timer._repeat && timer._idleTimeout !== -1 && timer._onTimeout) {
      dequeueTimer(timer);
      timer._idleTimeout = timer._repeat;
      queueTimer(timer, delayOf(timer._repeat), started);
    } else if (timer._id === NOT_QUEUED) {
      timer._destroyed = true;
      forgetNumber(timer);
    }
  }
}

class Immediate {
  constructor(callback, args, flags) {
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    this._flags = flags;
    this._context = getContext();
    this._id = pushImmediate(this);
  }

  ref() {
    return setReferenced(this, true, natives.referenceImmediate);
  }

  unref() {
    return setReferenced(this, false, natives.referenceImmediate);
  }

  hasRef() {
    return (this._flags & REFERENCED) !== 0 && !this._destroyed;
  }

  [Symbol.dispose]() {
    this._destroyed = true;
    this._onImmediate = null;
    natives.cancelImmediate(this._id);
  }
}

function runImmediate(immediate) {
  const callback = immediate._onImmediate;
  immediate._destroyed = true;
  immediate._onImmediate = null;
  setContext(immediate._context);
  invoke(callback, immediate, immediate._argv, immediate._flags);
}

natives.setRunners(runTimer, runImmediate);

function setTimeout(callback, delay, first) {
  checkCallback(callback);
  const args = arguments.length > 3 ? apply(slice, arguments, [2]) : first;
  return new Timeout(callback, delayOf(delay), args, flagsFor(arguments.length - 2), null);
}

function setInterval(callback, delay, first) {
  checkCallback(callback);
  const period = delayOf(delay);
  const args = arguments.length > 3 ? apply(slice, arguments, [2]) : first;
  return new Timeout(callback, period, args, flagsFor(arguments.length - 2), period);
}

function setImmediate(callback, first) {
  checkCallback(callback);
  const args = arguments.length > 2 ? apply(slice, arguments, [1]) : first;
  return new Immediate(callback, args, flagsFor(arguments.length - 1));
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
