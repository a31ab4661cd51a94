// A stream's beginning and end, which its two sides share: `_construct`, errors, `_destroy` and 'close'.
// States are reached by name here, never by their bits, because a stream may come from the readable-stream package.

const EventEmitter = require('node/events');

const kDeferredTeardown = Symbol('deferredTeardown');

const errors = () => require('node/stream/errors');

function setOnBothSides(stream, name, value) {
  if (stream._readableState) stream._readableState[name] = value;
  if (stream._writableState) stream._writableState[name] = value;
}

/** The first error is the one that a stream keeps. */
function recordError(stream, error) {
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading && !reading.errored) reading.errored = error;
  if (writing && !writing.errored) writing.errored = error;
}

const isDestroyed = (stream) => stream._writableState?.destroyed || stream._readableState?.destroyed;

function emitErrorOnce(stream, error) {
  if (stream._writableState?.errorEmitted || stream._readableState?.errorEmitted) return;
  setOnBothSides(stream, 'errorEmitted', true);
  stream.emit('error', error);
}

function announceClose(stream, error) {
  if (error) emitErrorOnce(stream, error);
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading) reading.closeEmitted = true;
  if (writing) writing.closeEmitted = true;
  if (reading?.emitClose || writing?.emitClose) stream.emit('close');
}

function tearDown(stream, reason, callback) {
  let isDone = false;
  function done(error) {
    if (isDone) return;
    isDone = true;
    if (error) recordError(stream, error);
    if (stream._readableState) stream._readableState.closed = true;
    if (stream._writableState) stream._writableState.closed = true;
    if (typeof callback === 'function') callback(error);
    process.nextTick(announceClose, stream, error);
  }
  try {
    stream._destroy(reason || null, done);
  } catch (error) {
    done(error);
  }
}

function destroy(error, callback) {
  if (isDestroyed(this)) {
    if (typeof callback === 'function') callback();
    return this;
  }
  if (error) recordError(this, error);
  const { _readableState: reading, _writableState: writing } = this;
  if (reading) reading.destroyed = true;
  if (writing) writing.destroyed = true;
  if ((writing ?? reading).constructed) tearDown(this, error, callback);
  else this[kDeferredTeardown] = (failure) => tearDown(this, errors().combined(failure, error), callback);
  return this;
}

/** Destroys `stream` with `error`, or only reports it if the stream opted out of `autoDestroy`. */
function fail(stream, error, mustDefer = false) {
  if (isDestroyed(stream)) return;
  if (stream._readableState?.autoDestroy || stream._writableState?.autoDestroy) {
    stream.destroy(error);
  } else if (error) {
    recordError(stream, error);
    if (mustDefer) process.nextTick(emitErrorOnce, stream, error);
    else emitErrorOnce(stream, error);
  }
}

/** Holds both sides back until `_construct` calls back, then calls `release(stream)`. */
function awaitConstruct(stream, release) {
  setOnBothSides(stream, 'constructed', false);
  let isDone = false;
  function done(error) {
    if (isDone) {
      fail(stream, error ?? errors().multipleCallback());
      return;
    }
    isDone = true;
    setOnBothSides(stream, 'constructed', true);
    if (isDestroyed(stream)) stream[kDeferredTeardown]?.(error);
    else if (error) fail(stream, error, true);
    else release(stream);
  }
  process.nextTick(() => {
    try {
      stream._construct((error) => process.nextTick(done, error));
    } catch (error) {
      process.nextTick(done, error);
    }
  });
}

/** The last step of every stream's constructor, once its states exist. */
function begin(stream, options, release) {
  if (options) {
    if (typeof options.destroy === 'function') stream._destroy = options.destroy;
    if (typeof options.construct === 'function') stream._construct = options.construct;
  }
  EventEmitter.init.call(stream, options);
  if (typeof stream._construct === 'function') awaitConstruct(stream, release);
  if (options?.signal) require('node/stream/abort').addAbortSignal(options.signal, stream);
}

/** The methods that Readable and Writable both have. */
const lifecycleMethods = {
  destroy,

  /** Makes a destroyed stream usable again, as a socket that reconnects needs. */
  _undestroy() {
    for (const name of ['destroyed', 'closed', 'closeEmitted', 'errorEmitted']) setOnBothSides(this, name, false);
    setOnBothSides(this, 'constructed', true);
    setOnBothSides(this, 'errored', null);
    this._readableState?.reopen();
    this._writableState?.reopen();
  },

  _destroy(error, callback) {
    callback(error);
  },

  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
};

/** Destroys `stream` and waits until it has closed. */
function dispose(stream, isComplete) {
  if (!stream.destroyed) stream.destroy(isComplete ? null : errors().aborted());
  return new Promise((resolve, reject) => {
    require('node/stream/finished').finished(stream, (error) => {
      if (error && error.name !== 'AbortError') reject(error);
      else resolve();
    });
  });
}

module.exports = { begin, destroy, dispose, fail, lifecycleMethods, recordError };
