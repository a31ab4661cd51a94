// `node:v8`: what carries over to another engine, which is heap sizes and V8's serialization format.

const { collectGarbage, heapStatistics } = native('process');
const { codedError, notImplemented } = require('runtime/errors');
const { validateString } = require('runtime/validate');
const { defineMissing } = require('node/missing');

const MISSING = `cachedDataVersionTag GCProfiler getCppHeapStatistics getHeapCodeStatistics getHeapSnapshot
  isStringOneByteRepresentation queryObjects setHeapProfileNearHeapLimit setHeapSnapshotNearHeapLimit startCpuProfile
  startHeapProfile stopCoverage takeCoverage writeHeapSnapshot`;
const PROMISE_HOOKS = 'createHook onAfter onBefore onInit onSettled';

/** The figures that describe V8's own workings are zero. */
function getHeapStatistics() {
  const [used, reserved, , limit] = heapStatistics();
  return {
    total_heap_size: reserved,
    total_heap_size_executable: 0,
    total_physical_size: reserved,
    total_available_size: limit - used,
    used_heap_size: used,
    heap_size_limit: limit,
    malloced_memory: 0,
    peak_malloced_memory: 0,
    does_zap_garbage: 0,
    number_of_native_contexts: 0,
    number_of_detached_contexts: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: process.memoryUsage().external,
    total_allocated_bytes: 0,
  };
}

function describeSpace(name, size, used) {
  return {
    space_name: name,
    space_size: size,
    space_used_size: used,
    space_available_size: Math.max(size - used, 0),
    physical_space_size: size,
  };
}

/** The nursery and the tenured heap, under V8's names for them. The engine does not say how full the nursery is. */
function getHeapSpaceStatistics() {
  const [used, reserved, nursery] = heapStatistics();
  return [describeSpace('new_space', nursery, 0), describeSpace('old_space', reserved, used)];
}

function setFlagsFromString(flags) {
  validateString(flags, 'flags');
  for (const flag of flags.split(/\s+/).filter(Boolean)) {
    if (!/^--expose[-_]gc$/.test(flag)) throw notImplemented(`V8's flag ${flag}`);
    globalThis.gc ??= () => collectGarbage();
  }
}

function refuseSnapshotCallback() {
  throw codedError(
    Error,
    'ERR_NOT_BUILDING_SNAPSHOT',
    'Operation cannot be invoked when not building startup snapshot',
  );
}

module.exports = {
  ...require('node/v8/serialize'),
  ...require('node/v8/deserialize'),
  ...defineMissing({}, 'v8', MISSING),
  getHeapSpaceStatistics,
  getHeapStatistics,
  promiseHooks: defineMissing({}, 'v8.promiseHooks', PROMISE_HOOKS),
  setFlagsFromString,
  startupSnapshot: {
    addDeserializeCallback: refuseSnapshotCallback,
    addSerializeCallback: refuseSnapshotCallback,
    setDeserializeMainFunction: refuseSnapshotCallback,
    isBuildingSnapshot: () => false,
  },
};
