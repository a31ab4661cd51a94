// `node:worker_threads`. In a worker, thread.js fills in the members that describe it.

const { exportLazily } = require('runtime/interface');
const { missing } = require('node/missing');
const { environmentData } = require('node/worker_threads/inherited');

const untransferable = () => require('runtime/messaging/clone').untransferable;
const isObject = (value) => Object(value) === value;

Object.assign(exports, {
  isMainThread: true,
  isInternalThread: false,
  threadId: 0,
  threadName: '',
  parentPort: null,
  workerData: null,
  resourceLimits: {},
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  getEnvironmentData: (key) => environmentData.get(key),
  setEnvironmentData(key, value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
  markAsUntransferable(value) {
    if (isObject(value)) untransferable().add(value);
  },
  isMarkedAsUntransferable: (value) => untransferable().has(value),
  markAsUncloneable(value) {
    if (isObject(value)) require('runtime/messaging/uncloneable').mark(value);
  },
  moveMessagePortToContext: missing('worker_threads.moveMessagePortToContext'),
});

exportLazily(exports, {
  'node/worker_threads/ports': ['BroadcastChannel', 'MessageChannel', 'MessagePort', 'receiveMessageOnPort'],
  'node/worker_threads/routing': ['postMessageToThread'],
  'node/worker_threads/worker': ['Worker'],
});
