// The `performance` object: https://w3c.github.io/hr-time/. Most programs want only `now`, so the rest loads on use.

const { EventTarget, defineEventHandler } = require('runtime/event/target');
const { defineInterface, exportLazily, refuseConstruction } = require('runtime/interface');

const clock = native('clock');

const timeline = () => require('runtime/performance/timeline');
const marks = () => require('runtime/performance/marks');
const resources = () => require('runtime/performance/resources');
const loop = () => require('runtime/performance/loop');

const optionalString = (value) => (value === undefined ? undefined : `${value}`);

function requireArgument(count, name) {
  if (count === 0) throw require('runtime/errors').missingArgs(name);
}

class Performance extends EventTarget {
  constructor() {
    super();
    refuseConstruction();
  }

  now() {
    if (this !== performance) throw require('runtime/errors').invalidArgType('this', 'Performance', this);
    return clock.now();
  }

  get timeOrigin() {
    return clock.timeOrigin();
  }

  mark(name, options = undefined) {
    requireArgument(arguments.length, 'name');
    return marks().mark(name, options);
  }

  measure(name, startOrOptions = undefined, endMark = undefined) {
    requireArgument(arguments.length, 'name');
    return marks().measure(name, startOrOptions, endMark);
  }

  clearMarks(name = undefined) {
    marks().clearMarks(optionalString(name));
  }

  clearMeasures(name = undefined) {
    timeline().clear('measure', optionalString(name));
  }

  clearResourceTimings(name = undefined) {
    timeline().clear('resource', optionalString(name));
  }

  getEntries() {
    return timeline().find(undefined, undefined);
  }

  getEntriesByName(name, type = undefined) {
    requireArgument(arguments.length, 'name');
    return timeline().find(optionalString(type), `${name}`);
  }

  getEntriesByType(type) {
    requireArgument(arguments.length, 'type');
    return timeline().find(`${type}`, undefined);
  }

  setResourceTimingBufferSize(maxSize) {
    requireArgument(arguments.length, 'maxSize');
    resources().setCapacity(maxSize);
  }

  toJSON() {
    const { nodeTiming, timeOrigin } = this;
    return isPage ? { timeOrigin } : { nodeTiming, timeOrigin, eventLoopUtilization: this.eventLoopUtilization() };
  }
}
defineEventHandler(Performance.prototype, 'resourcetimingbufferfull');
defineInterface(Performance, ({ nodeTiming, timeOrigin }) => ({ nodeTiming, timeOrigin }));

const nodeExtensions = {
  eventLoopUtilization: (later, earlier) => loop().eventLoopUtilization(later, earlier),
  markResourceTiming: (...args) => resources().markResourceTiming(...args),
  timerify: (fn, options) => require('runtime/performance/timerify').timerify(fn, options),
};
const isPage = require('runtime/platform').page !== undefined;
for (const name of isPage ? [] : Object.keys(nodeExtensions)) {
  Object.defineProperty(Performance.prototype, name, {
    value: nodeExtensions[name],
    writable: true,
    configurable: true,
  });
}
if (!isPage)
  Object.defineProperty(Performance.prototype, 'nodeTiming', { get: () => loop().nodeTiming, configurable: true });

const performance = Reflect.construct(EventTarget, [], Performance);

Object.assign(exports, { Performance, performance });
exportLazily(exports, {
  'runtime/performance/entry': ['PerformanceEntry'],
  'runtime/performance/marks': ['PerformanceMark', 'PerformanceMeasure'],
  'runtime/performance/observer': ['PerformanceObserver', 'PerformanceObserverEntryList'],
  'runtime/performance/resources': ['PerformanceResourceTiming'],
});
