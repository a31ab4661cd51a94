// `timerify`: wraps a function so that each call is timed.

const { invalidArgType } = require('runtime/errors');
const { PerformanceNodeEntry, createEntry } = require('runtime/performance/entry');
const timeline = require('runtime/performance/timeline');
const { validateFunction, validateObject } = require('runtime/validate');

const { now } = native('clock');

exports.timerify = (fn, options = {}) => {
  validateFunction(fn, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && !(histogram instanceof require('runtime/performance/histogram').RecordableHistogram)) {
    throw invalidArgType('options.histogram', 'RecordableHistogram', histogram);
  }

  function report(startTime, args) {
    const duration = now() - startTime;
    histogram?.record(Math.max(1, Math.ceil(duration * 1e6)));
    if (timeline.subscribers.size === 0) return;
    const fields = { name: fn.name, entryType: 'function', startTime, duration, detail: args };
    timeline.publish(Object.assign(createEntry(PerformanceNodeEntry, fields), args));
  }

  function timed(...args) {
    const startTime = now();
    const result = new.target ? new fn(...args) : fn.apply(this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(() => report(startTime, args));
    report(startTime, args);
    return result;
  }

  return Object.defineProperties(timed, {
    length: { value: fn.length, enumerable: true, configurable: false },
    name: { value: `timerified ${fn.name}`, enumerable: true, configurable: false },
  });
};
