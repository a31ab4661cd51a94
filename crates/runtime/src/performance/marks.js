// Marks and measures: https://w3c.github.io/user-timing/

const { codedError, invalidArgValue, missingArgs } = require('runtime/errors');
const { defineInterface } = require('runtime/interface');
const { PerformanceEntry, createEntry, defineFields } = require('runtime/performance/entry');
const timeline = require('runtime/performance/timeline');
const { page } = require('runtime/platform');
const { validateNumber, validateObject, validateString } = require('runtime/validate');

const { now } = native('clock');

/** Names that stand for moments in the life of a Node process. A page may use them for its own marks. */
const MILESTONES = new Set(
  page ? [] : ['nodeStart', 'v8Start', 'environment', 'bootstrapComplete', 'loopStart', 'loopExit'],
);

const latestMarks = new Map();

function checkedTimestamp(time) {
  if (time < 0) throw codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

function checkedName(name) {
  if (MILESTONES.has(name)) throw invalidArgValue('name', name);
  return name;
}

function detailFrom(options) {
  const detail = options?.detail ?? null;
  return detail === null ? null : require('runtime/messaging/clone').structuredClone(detail);
}

class PerformanceMark extends PerformanceEntry {
  // biome-ignore lint/correctness/noUnreachableSuper: the base class refuses construction
  constructor(givenName, options = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    const name = checkedName(`${givenName}`);
    if (options !== undefined && options !== null) validateObject(options, 'options');
    const startTime = options?.startTime ?? now();
    validateNumber(startTime, 'startTime');
    checkedTimestamp(startTime);
    // biome-ignore lint/correctness/noConstructorReturn: as above
    return createEntry(new.target, { name, entryType: 'mark', startTime, duration: 0, detail: detailFrom(options) });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

for (const Class of [PerformanceMark, PerformanceMeasure]) {
  defineFields(Class, ['detail']);
  defineInterface(Class);
}

function record(entry) {
  timeline.publish(entry);
  timeline.store(entry);
  return entry;
}

function mark(name, options) {
  const entry = new PerformanceMark(name, options);
  latestMarks.set(entry.name, entry.startTime);
  return record(entry);
}

function clearMarks(name) {
  if (name === undefined) latestMarks.clear();
  else latestMarks.delete(checkedName(name));
  timeline.clear('mark', name);
}

/** The time that a number or a mark's name stands for. */
function timeOf(reference) {
  if (reference === undefined) return undefined;
  if (typeof reference === 'number') return checkedTimestamp(reference);
  const name = `${reference}`;
  if (MILESTONES.has(name)) return require('runtime/performance/loop').nodeTiming[name];
  if (page && name === 'navigationStart') return 0;
  if (latestMarks.has(name)) return latestMarks.get(name);
  const { DOMException } = require('runtime/exception');
  throw new DOMException(`The "${name}" performance mark has not been set`, 'SyntaxError');
}

function boundsFrom(startOrOptions, endMark) {
  if (typeof startOrOptions === 'string') return { start: startOrOptions, end: endMark };
  const { start, end, duration } = startOrOptions ?? {};
  if (start === undefined && end === undefined) return { end: endMark };
  const invalid = (message) => codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
  if (endMark !== undefined) throw invalid('endMark must not be specified');
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw invalid('Must not have options.start, options.end, and options.duration specified');
  }
  return { start, end, duration };
}

function measure(name, startOrOptions, endMark) {
  validateString(name, 'name');
  const bounds = boundsFrom(startOrOptions, endMark);
  const length = timeOf(bounds.duration);
  const end = timeOf(bounds.end) ?? (length === undefined ? now() : timeOf(bounds.start) + length);
  const startTime = timeOf(bounds.start) ?? (length === undefined ? 0 : end - length);
  const detail = detailFrom(startOrOptions);
  return record(
    createEntry(PerformanceMeasure, { name, entryType: 'measure', startTime, duration: end - startTime, detail }),
  );
}

module.exports = { PerformanceMark, PerformanceMeasure, clearMarks, mark, measure };
