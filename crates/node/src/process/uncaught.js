// What becomes of an exception that nothing caught.

const process = require('node/process');
const { stop } = require('node/process/exit');

const HANDLER_MISSING = 6;
const HANDLER_FAILED = 7;

let captureCallback = null;
/** Asked in turn, the newest first, until one returns true. */
const addedCallbacks = [];

function die(error, site, code) {
  try {
    // The report goes straight to the descriptor, and must not cut into output that is still queued.
    require('node/stdio').flush();
    exports.reportFatal(error, site);
  } finally {
    stop(code);
  }
}

function offer(error, origin) {
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (exports.catchInDomain?.(error)) return true;
  if (captureCallback === null) {
    return (
      addedCallbacks.some((callback) => callback(error) === true) || process.emit('uncaughtException', error, origin)
    );
  }
  captureCallback(error);
  return true;
}

/** Whether the program handled the error. If not, `exit` has been emitted. Monitoring agents wrap this. */
exports._fatalException = (error, isFromPromise) => {
  if (offer(error, isFromPromise ? 'unhandledRejection' : 'uncaughtException')) {
    // The failed callback's checkpoint was skipped; this makes sure of another before the loop ends.
    require('node/timers').setImmediate(() => {});
    return true;
  }
  if (!process._exiting) {
    process._exiting = true;
    process.exitCode = 1;
    try {
      process.emit('exit', 1);
    } catch {
      // The first error is the one to report.
    }
  }
  return false;
};

/** Returns only if the program handled the error. `site` is the stack of the `throw`, if there was one. */
function handle(error, origin, site) {
  if (typeof process._fatalException !== 'function') die(error, site, HANDLER_MISSING);
  let isHandled;
  try {
    isHandled = process._fatalException(error, origin === 'unhandledRejection');
  } catch (failure) {
    die(failure, undefined, HANDLER_FAILED);
  }
  if (!isHandled) die(error, site, process.exitCode ?? 1);
}

/** Set by node:domain. Returns whether a domain took the error. */
exports.catchInDomain = undefined;

exports.handle = handle;
exports.handleThrow = (error) => handle(error, 'uncaughtException', native('errors').lastThrowSite());

exports.throwInTick = (error) =>
  process.nextTick(() => {
    throw error;
  });

/** A worker replaces this, to send the error to its parent. */
exports.reportFatal = (error, site) => require('node/process/crash-report').print(error, site);

exports.addUncaughtExceptionCaptureCallback = (callback) => {
  require('runtime/validate').validateFunction(callback, 'fn');
  addedCallbacks.unshift(callback);
};

exports.hasUncaughtExceptionCaptureCallback = () => captureCallback !== null;

exports.setUncaughtExceptionCaptureCallback = (callback) => {
  const { codedError, invalidArgType } = require('runtime/errors');
  if (callback !== null && typeof callback !== 'function') throw invalidArgType('fn', ['Function', 'null'], callback);
  if (callback !== null && captureCallback !== null) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  captureCallback = callback;
};
