// The globals of windows and workers alike. Each module loads when one of its names is first used.

const { settings } = require('browser/loop');

const { defineLazily } = native('builtins');
const global = globalThis;

/** Interfaces, whose names are capitalised, are hidden from enumeration. */
function define(name, value) {
  Object.defineProperty(global, name, { value, enumerable: name >= 'a', writable: true, configurable: true });
}

function fromModule(id, names) {
  defineLazily(global, names, (name) => define(name, require(id)[name]));
}

/** For interfaces whose use should say that they are missing. */
function missing(names) {
  defineLazily(global, names, (name) => {
    function refuse() {
      throw require('runtime/errors').notImplemented(name);
    }
    define(name, refuse);
  });
}

define('self', global);
define('origin', settings.origin);
define('isSecureContext', true);
define('crossOriginIsolated', false);
fromModule('browser/events/target', 'EventTarget');
fromModule('browser/events/classes', 'ErrorEvent ProgressEvent PromiseRejectionEvent TaskPriorityChangeEvent');
fromModule('browser/realm/console', 'console');
fromModule('browser/realm/errors', 'reportError');
fromModule(
  'browser/realm/timers',
  'setTimeout setInterval clearTimeout clearInterval requestAnimationFrame cancelAnimationFrame',
);
fromModule('browser/realm/scheduler', 'scheduler Scheduler TaskController TaskSignal');
fromModule('browser/realm/file_reader', 'FileReader');
fromModule('browser/window/navigator', 'navigator Navigator');
fromModule('browser/net/xhr', 'XMLHttpRequest XMLHttpRequestEventTarget XMLHttpRequestUpload');
fromModule('browser/style/rect', 'DOMRect DOMRectReadOnly');
fromModule('browser/worker/worker', 'Worker');
fromModule('runtime/context/microtasks', 'queueMicrotask');
fromModule('runtime/encoding', 'atob btoa TextEncoder TextDecoder');
fromModule('runtime/url', 'URL URLSearchParams');
fromModule('runtime/exception', 'DOMException QuotaExceededError');
fromModule('runtime/event/event', 'Event CustomEvent');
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
  'performance Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList',
);
fromModule('runtime/fetch', 'fetch FormData Headers Request Response');
fromModule('runtime/crypto', 'crypto Crypto CryptoKey SubtleCrypto');
fromModule('runtime/messaging/clone', 'structuredClone');
fromModule('runtime/messaging/event', 'MessageEvent');
fromModule('runtime/messaging/port', 'MessageChannel MessagePort');
fromModule('runtime/messaging/broadcast', 'BroadcastChannel');
fromModule('browser/canvas/context', 'OffscreenCanvasRenderingContext2D');
fromModule('browser/canvas/image_bitmap', 'ImageBitmap ImageBitmapRenderingContext createImageBitmap');
fromModule('browser/canvas/image_data', 'ImageData');
fromModule('browser/canvas/matrix', 'DOMMatrix DOMMatrixReadOnly DOMPoint DOMPointReadOnly');
fromModule('browser/canvas/offscreen', 'OffscreenCanvas');
fromModule('browser/canvas/paint', 'CanvasGradient CanvasPattern');
fromModule('browser/canvas/path', 'Path2D');
fromModule('browser/canvas/text', 'TextMetrics');
fromModule('browser/geolocation/permissions', 'Permissions PermissionStatus');
missing('EventSource WebSocket');

module.exports = { define, fromModule, missing };
