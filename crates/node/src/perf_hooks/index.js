// node:perf_hooks.

const { exportLazily } = require('runtime/interface');
const { defineMissing } = require('node/missing');
const shared = require('runtime/performance');

const { eventLoopUtilization, timerify } = shared.performance;

defineMissing(exports, 'perf_hooks', 'createSlidingWindowHistogram importHistogram');

exportLazily(exports, {
  'runtime/performance': Object.keys(shared),
  'runtime/performance/histogram': ['createHistogram', 'monitorEventLoopDelay'],
});

Object.assign(exports, {
  eventLoopUtilization,
  timerify,
  // Metrics packages build their tables from these when they load.
  constants: {
    NODE_PERFORMANCE_GC_MAJOR: 4,
    NODE_PERFORMANCE_GC_MINOR: 1,
    NODE_PERFORMANCE_GC_MINOR_MARK_SWEEP: 2,
    NODE_PERFORMANCE_GC_INCREMENTAL: 8,
    NODE_PERFORMANCE_GC_WEAKCB: 16,
    NODE_PERFORMANCE_GC_FLAGS_NO: 0,
    NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
    NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
    NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
    NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
    NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
    NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
  },
});
