// `node:timers/promises`.

// Taken now, so that a program's fake timers do not reach them.
const { setTimeout: later, setImmediate: soon, setInterval: repeatedly } = require('node/timers');
const deferred = require('runtime/deferred');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('runtime/validate');

function checkOptions(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw abortErrorOf(options.signal);
}

const abortErrorOf = (signal) => require('runtime/event/on-abort').abortErrorOf(signal);

/** `schedule(resolve)` returns a timer or an immediate. */
function waitFor(schedule, delay, options) {
  try {
    checkOptions(delay, options);
  } catch (error) {
    return Promise.reject(error);
  }
  const { promise, resolve, reject } = deferred();
  const { signal, ref } = options;
  const scheduled = schedule(resolve);
  if (ref === false) scheduled.unref();
  if (!signal) return promise;
  const listening = require('node/events').addAbortListener(signal, () => {
    if (scheduled._destroyed) return;
    scheduled[Symbol.dispose]();
    reject(abortErrorOf(signal));
  });
  return promise.finally(() => listening[Symbol.dispose]());
}

function setTimeout(delay, value, options = {}) {
  return waitFor((resolve) => later(resolve, delay, value), delay, options);
}

function setImmediate(value, options = {}) {
  return waitFor((resolve) => soon(resolve, value), undefined, options);
}

async function* setInterval(delay, value, options = {}) {
  checkOptions(delay, options);
  const { signal, ref } = options;
  let owed = 0;
  let wake;
  const interval = repeatedly(() => {
    owed++;
    wake?.();
  }, delay);
  if (ref === false) interval.unref();
  const stop = () => {
    interval.close();
    wake?.();
  };
  const listening = signal && require('node/events').addAbortListener(signal, stop);
  try {
    while (owed > 0 || !signal?.aborted) {
      if (owed === 0) {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
      for (; owed > 0; owed--) yield value;
    }
    throw abortErrorOf(signal);
  } finally {
    interval.close();
    listening?.[Symbol.dispose]();
  }
}

const scheduler = {
  yield: () => setImmediate(),
  wait: (delay, options) => setTimeout(delay, undefined, options),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
