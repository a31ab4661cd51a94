// The record that `data.rs` wrote into the page, with its indexes turned into references. Times are milliseconds.

const { byId } = require('dom');

/** A page's zero timer is queued at once, though its deadline is noted a moment later. */
const NO_DELAY = 0.5;

const record = JSON.parse(byId('record').textContent);
const { files, functions, callbacks, runs, reasons } = record;

/** The engine names an anonymous function after what is around it, as `outer/<`. */
function plainName(name) {
  const last = name?.split('/').at(-1);
  return !last || last.endsWith('<') ? undefined : last;
}

for (const func of functions) {
  func.file = files[func.file];
  func.name = func.isTopLevel ? func.file.name.split('/').at(-1) : plainName(func.name);
}
for (const callback of callbacks) {
  callback.file = files[callback.file];
  callback.runs = [];
  callback.isUndelayed = callback.due - callback.queued < NO_DELAY;
  if (callback.isUndelayed) callback.due = undefined;
  callback.withdrawn ??= Infinity;
}
for (const run of runs) {
  run.callback = callbacks[run.callback];
  run.callback.runs.push(run);
  run.parent = runs[run.parent];
  run.reason = reasons[run.reason];
  if (run.callback.isUndelayed) run.ready = run.callback.queued;
  run.end ??= Infinity;
}

Object.assign(exports, record);
