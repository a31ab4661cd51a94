// How the event loop has spent its time: `eventLoopUtilization` and `nodeTiming`.

const { defineInterface } = require('runtime/interface');
const { PerformanceEntry } = require('runtime/performance/entry');

const { idleTime, loopStart, now } = native('clock');

/** Node's value for a milestone that has no time. */
const UNRECORDED = -1;

function difference(later, earlier) {
  const idle = later.idle - earlier.idle;
  const active = later.active - earlier.active;
  return { idle, active, utilization: active / (idle + active) };
}

/** Since the loop started; with one earlier result, since then; with two, between them. */
function eventLoopUtilization(first, second) {
  const start = loopStart();
  if (start < 0) return { idle: 0, active: 0, utilization: 0 };
  if (second) return difference(first, second);
  const idle = idleTime();
  return difference({ idle, active: now() - start - idle }, first ?? { idle: 0, active: 0 });
}

class PerformanceNodeTiming extends PerformanceEntry {
  toJSON() {
    return { ...this };
  }
}
defineInterface(PerformanceNodeTiming);

const nodeTiming = {
  __proto__: PerformanceNodeTiming.prototype,
  name: 'node',
  entryType: 'node',
  startTime: 0,
  get duration() {
    return now();
  },
  /** The clock starts with the process. */
  nodeStart: 0,
  v8Start: UNRECORDED,
  environment: UNRECORDED,
  bootstrapComplete: UNRECORDED,
  get loopStart() {
    return loopStart();
  },
  loopExit: UNRECORDED,
  get idleTime() {
    return idleTime();
  },
};

module.exports = { eventLoopUtilization, nodeTiming };
