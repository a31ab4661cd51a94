// What an emitter does when something has gone wrong: an unheard error, a likely leak, a listener that rejects.

const { codedError } = require('runtime/errors');

const kRejection = Symbol.for('nodejs.rejection');

function show(value, options) {
  try {
    return require('runtime/inspect').inspect(value, options);
  } catch {
    return value;
  }
}

/** What to throw for an 'error' event that has no listener. */
function unhandledError(payload) {
  if (payload instanceof Error) return payload;
  const error = codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${show(payload)})`);
  error.context = payload;
  return error;
}

function warnOfLeak(emitter, type, count, limit) {
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${show(emitter, { depth: -1 })}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

/** Routes the rejection of a listener's `result`. `kCapture` is the emitter's switch for doing so. */
function captureRejection(emitter, kCapture, result, type, args) {
  function deliver(error) {
    if (typeof emitter[kRejection] === 'function') {
      emitter[kRejection](error, type, ...args);
      return;
    }
    // An 'error' listener that rejects too must not feed itself.
    emitter[kCapture] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[kCapture] = true;
    }
  }

  try {
    const then = result?.then;
    if (typeof then === 'function') then.call(result, undefined, (error) => process.nextTick(deliver, error));
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { captureRejection, unhandledError, warnOfLeak };
