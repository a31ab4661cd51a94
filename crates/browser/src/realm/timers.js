// Timers, animation frames and idle callbacks. The loop keeps their order; this file keeps their ids and arguments.

const { SOURCE, cancelTask, invoke, queueTask, runScript } = require('browser/loop');
const realm = require('browser/realm');
const { checkCallback, requireArguments } = require('browser/realm/idl');
const { defineInterface, refuseConstruction } = require('runtime/interface');

const natives = native('page_loop');
const { now } = native('clock');

const { global } = realm;
/** By id, the task of each timer. */
const timers = new Map();
/** By id, the task that will time an idle callback out. */
const idleTimeouts = new Map();
let lastTimerId = 0;

realm.cleanups.add(() => {
  for (const id of timers.keys()) clearTimeout(id);
});

function startTimer(receiver, handler, delay, args, repeats) {
  if (receiver !== undefined && receiver !== null && receiver !== global) throw new TypeError('Illegal invocation');
  const source = typeof handler === 'function' ? null : `${handler}`;
  const ms = Math.max(+delay | 0, 0);
  if (!realm.isActive) return 0;
  const id = ++lastTimerId;
  let due = repeats ? now() + ms : 0;
  const run = () => {
    if (repeats) {
      // Ticks that were missed are skipped, and the rest keep their beat.
      const late = ms === 0 ? 0 : Math.max(now() - due, 0) % ms;
      due = now() + ms - late;
      timers.set(id, natives.queueTimer(run, ms - late));
    } else {
      timers.delete(id);
    }
    if (source === null) invoke(handler, global, args);
    else runScript(() => realm.runScript(source, realm.baseUrl(), 1), realm);
  };
  timers.set(id, natives.queueTimer(run, ms));
  return id;
}

function setTimeout(handler, delay = 0, ...args) {
  requireArguments(arguments.length, 1);
  return startTimer(this, handler, delay, args, false);
}

function setInterval(handler, delay = 0, ...args) {
  requireArguments(arguments.length, 1);
  return startTimer(this, handler, delay, args, true);
}

function clearTimeout(id = 0) {
  const key = id | 0;
  if (timers.has(key)) cancelTask(timers.get(key));
  timers.delete(key);
}

function clearInterval(id = 0) {
  clearTimeout(id);
}

function requestAnimationFrame(callback) {
  checkCallback(callback);
  require('browser/loop/rendering');
  return natives.addFrameCallback((time) => realm.isActive && invoke(callback, undefined, [time]));
}

function cancelAnimationFrame(id) {
  natives.cancelFrameCallback(id >>> 0);
}

const deadlines = new WeakMap();

class IdleDeadline {
  constructor() {
    refuseConstruction();
  }

  timeRemaining() {
    return Math.max(deadlines.get(this) - now(), 0);
  }

  get didTimeout() {
    return deadlines.get(this) === 0;
  }
}
defineInterface(IdleDeadline);

function requestIdleCallback(callback, options = undefined) {
  checkCallback(callback);
  const timeout = options?.timeout >>> 0;
  const run = (time) => {
    cancelIdleCallback(id);
    const deadline = Object.create(IdleDeadline.prototype);
    deadlines.set(deadline, time);
    if (realm.isActive) invoke(callback, undefined, [deadline]);
  };
  const id = natives.addIdleCallback(run);
  if (timeout > 0)
    idleTimeouts.set(
      id,
      queueTask(SOURCE.idleTimeout, () => run(0), timeout),
    );
  return id;
}

function cancelIdleCallback(id) {
  const key = id >>> 0;
  natives.cancelIdleCallback(key);
  if (idleTimeouts.has(key)) cancelTask(idleTimeouts.get(key));
  idleTimeouts.delete(key);
}

module.exports = {
  IdleDeadline,
  cancelAnimationFrame,
  cancelIdleCallback,
  clearInterval,
  clearTimeout,
  requestAnimationFrame,
  requestIdleCallback,
  setInterval,
  setTimeout,
};
