// Where performance entries go: to the buffer for their type, if it has one, and to whoever observes that type.

const LIKELY_LEAK = 1e6;

const buffers = { __proto__: null, mark: [], measure: [], resource: [] };

/** Each has `offer(entry)`. */
const subscribers = new Set();

const byStartTime = (a, b) => a.startTime - b.startTime;

/** The `entries` that have this `type` and this `name`, either of which may be undefined, earliest first. */
function select(entries, type, name) {
  const matches = (entry) =>
    (type === undefined || entry.entryType === type) && (name === undefined || entry.name === name);
  return entries.filter(matches).sort(byStartTime);
}

function find(type, name) {
  return select(type === undefined ? Object.values(buffers).flat() : (buffers[type] ?? []), undefined, name);
}

function clear(type, name) {
  buffers[type] = name === undefined ? [] : buffers[type].filter((entry) => entry.name !== name);
}

function publish(entry) {
  for (const subscriber of subscribers) subscriber.offer(entry);
}

function store(entry) {
  const { entryType } = entry;
  const count = buffers[entryType].push(entry);
  if (count !== LIKELY_LEAK + 1) return;
  const warning = new Error(`Possible memory leak: the performance timeline holds ${count} ${entryType} entries`);
  Object.assign(warning, { name: 'MaxPerformanceEntryBufferExceededWarning', entryType, count });
  require('runtime/platform').emitWarning(warning);
}

module.exports = { clear, count: (type) => buffers[type].length, find, publish, select, store, subscribers };
