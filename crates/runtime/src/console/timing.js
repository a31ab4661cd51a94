// `console.time` and its companions. `timers` maps a label to the moment it started.

const { now } = native('clock');
const { emitWarning } = require('runtime/platform');

const twoDigits = (number) => `${number}`.padStart(2, '0');

function durationText(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  const seconds = ((milliseconds % 60_000) / 1000).toFixed(3);
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes === 0) return `${seconds}s`;
  const clock = seconds.padStart(6, '0');
  if (minutes < 60) return `${minutes}:${clock} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${clock} (h:mm:ss.mmm)`;
}

function start(timers, label) {
  if (timers.has(label)) emitWarning(`Label '${label}' already exists for console.time()`);
  else timers.set(label, now());
}

function report(console, timers, label, method, data) {
  if (timers.has(label)) console.log('%s: %s', label, durationText(now() - timers.get(label)), ...data);
  else emitWarning(`No such label '${label}' for console.${method}()`);
}

module.exports = { report, start };
