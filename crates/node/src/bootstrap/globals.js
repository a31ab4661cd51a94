// Node's globals. Each module loads when one of its names is first used.

const { defineLazily } = native('builtins');
const { defineProperty } = Object;
const global = globalThis;

// Interfaces, whose names are capitalised, are hidden from enumeration.
const isEnumerable = (name) => name >= 'a';

function define(name, value, enumerable) {
  defineProperty(global, name, { value, enumerable, writable: true, configurable: true });
}

function fromModule(id, names) {
  defineLazily(global, names, (name) => define(name, require(id)[name], isEnumerable(name)));
}

defineProperty(global, Symbol.toStringTag, { value: 'global', configurable: true });
define('global', global, true);
define('process', require('node/process'), false);
defineLazily(global, 'console', (name) => define(name, require('node/console'), false));
fromModule('node/buffer', 'Buffer');
fromModule('node/timers', 'clearImmediate setImmediate clearInterval clearTimeout setInterval setTimeout');
fromModule('runtime/context/microtasks', 'queueMicrotask');
fromModule('runtime/encoding', 'atob btoa TextEncoder TextDecoder');
fromModule('runtime/url', 'URL URLSearchParams');
fromModule('runtime/exception', 'DOMException QuotaExceededError');
fromModule('runtime/event', 'Event EventTarget CustomEvent');
fromModule('runtime/event/abort', 'AbortController AbortSignal');
fromModule('runtime/blob', 'Blob File');
fromModule('runtime/compression', 'CompressionStream DecompressionStream');
fromModule(
  'runtime/streams',
  `ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest
  ReadableByteStreamController ReadableStreamDefaultController WritableStream WritableStreamDefaultController
  WritableStreamDefaultWriter TransformStream TransformStreamDefaultController ByteLengthQueuingStrategy
  CountQueuingStrategy TextEncoderStream TextDecoderStream`,
);
fromModule(
  'runtime/performance',
  `performance Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver
  PerformanceObserverEntryList PerformanceResourceTiming`,
);
fromModule('runtime/messaging/clone', 'structuredClone');
fromModule('runtime/messaging/event', 'MessageEvent');
fromModule('node/worker_threads/ports', 'BroadcastChannel MessageChannel MessagePort');
fromModule('runtime/fetch', 'fetch FormData Headers Request Response');
fromModule('runtime/crypto', 'crypto Crypto CryptoKey SubtleCrypto');
fromModule('node/bootstrap/navigator', 'navigator Navigator');

Object.assign(require('runtime/platform'), {
  reportError: (error) => require('node/process/uncaught').throwInTick(error),
  emitWarning: (...details) => require('node/process').emitWarning(...details),
  setTimer(callback, ms, options) {
    const timer = require('node/timers').setTimeout(callback, ms);
    return options?.ref === false ? timer.unref() : timer;
  },
  isPlainProxy: (object) => object === require('node/process/environment').env,
  clearTimer: (timer) => require('node/timers').clearTimeout(timer),
  queueTask: (callback) => require('node/timers').setImmediate(callback),
});
