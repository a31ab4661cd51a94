// The writable side's state machine: one write is with the sink at a time, the rest wait in a backlog, and the stream
// finishes when all are answered. Which callbacks and events wait for a tick follows Node 26.

const { Buffer } = require('node/buffer');
const { fail, recordError } = require('node/stream/lifecycle');
const shared = require('node/stream/state');

const { AUTO_DESTROY, CLOSE_EMITTED, CONSTRUCTED, DESTROYED, ERROR_EMITTED, OBJECT_MODE, SYNC, sideFlag } = shared;

const DECODE_STRINGS = sideFlag(0);
/** The sink has a write and has not called back. */
const WRITING = sideFlag(1);
const FLUSHING_BACKLOG = sideFlag(2);
const NEED_DRAIN = sideFlag(3);
const ACKNOWLEDGEMENT_SCHEDULED = sideFlag(4);
/** `end` has been called, and has returned. */
const ENDING = sideFlag(5);
const ENDED = sideFlag(6);
const FINAL_CALLED = sideFlag(7);
const PREFINISHED = sideFlag(8);
const FINISHED = sideFlag(9);
/** A duplex made with `writable: false`, or a stream whose `writable` was set to false. */
const DISABLED = sideFlag(10);

const errors = () => require('node/stream/errors');

function WritableState(options, stream, isDuplex) {
  const flags = options ? shared.flagsFrom(options, isDuplex && options.writableObjectMode) : shared.DEFAULT_FLAGS;
  this.flags = options?.decodeStrings === false ? flags : flags | DECODE_STRINGS;
  this.highWaterMark = options
    ? shared.highWaterMarkFrom(options, flags, isDuplex ? 'writableHighWaterMark' : undefined)
    : shared.getDefaultHighWaterMark(false);
  this.defaultEncoding = shared.checkedEncoding(options?.defaultEncoding ?? 'utf8');
  this.length = 0;
  this.errored = null;
  this.corked = 0;
  /** Callbacks that must run before 'finish'. */
  this.pendingcb = 0;
  /** The size and the callback of the write that the sink has. */
  this.writelen = 0;
  this.writecb = null;
  this.onwrite = (error) => sinkAnswered(stream, this, error);
  /** Null when empty, like the two fields below. */
  this.backlog = null;
  /** Consecutive writes with one callback that wait for the same tick. */
  this.batch = null;
  this.endCallbacks = null;
}

shared.nameFlags(WritableState, {
  decodeStrings: DECODE_STRINGS,
  writing: WRITING,
  bufferProcessing: FLUSHING_BACKLOG,
  needDrain: NEED_DRAIN,
  ending: ENDING,
  ended: ENDED,
  finalCalled: FINAL_CALLED,
  prefinished: PREFINISHED,
  finished: FINISHED,
});

shared.defineAccessors(WritableState.prototype, {
  get writable() {
    return this.flags & DISABLED ? false : undefined;
  },
  set writable(value) {
    this.flags = value === false ? this.flags | DISABLED : this.flags & ~DISABLED;
  },
  get buffered() {
    return this.backlog ?? [];
  },
  get bufferedRequestCount() {
    return this.backlog?.length ?? 0;
  },
});

Object.assign(WritableState.prototype, {
  bufferedIndex: 0,

  getBuffer() {
    return this.buffered.slice();
  },

  isOpen() {
    return !(this.flags & (DISABLED | ENDING | ENDED | DESTROYED)) && this.errored === null;
  },

  disable() {
    this.flags |= DISABLED | ENDING | ENDED | FINISHED;
  },

  reopen() {
    this.flags &= ~(FINAL_CALLED | PREFINISHED | ENDING | ENDED | FINISHED);
    if (this.flags & DISABLED) this.disable();
  },
});

function ignore() {}

const sizeOf = (state, chunk) => (state.flags & OBJECT_MODE ? 1 : chunk.length);

/** Returns whether there is room for more, or the error with which the write was refused. */
function write(stream, state, chunk, encoding, callback = ignore) {
  if (chunk === null) throw errors().nullValue();
  if (!(state.flags & OBJECT_MODE)) {
    const isText = typeof chunk === 'string';
    if (!encoding) encoding = state.defaultEncoding;
    else if (isText || encoding !== 'buffer') shared.checkedEncoding(encoding);
    if (!isText) {
      if (!shared.isBytes(chunk)) throw errors().invalidChunk(chunk);
      chunk = shared.asBuffer(chunk);
      encoding = 'buffer';
    } else if (state.flags & DECODE_STRINGS) {
      chunk = Buffer.from(chunk, encoding);
      encoding = 'buffer';
    }
  }
  if (state.flags & (ENDING | DESTROYED)) return refuse(stream, state, callback);

  const size = sizeOf(state, chunk);
  state.length += size;
  state.pendingcb++;
  if ((state.flags & (WRITING | CONSTRUCTED)) === CONSTRUCTED && state.corked === 0 && state.errored === null) {
    handOver(state, size, callback);
    stream._write(chunk, encoding, state.onwrite);
    state.flags &= ~SYNC;
  } else {
    state.backlog ??= [];
    state.backlog.push({ chunk, encoding, callback });
  }
  if (state.length < state.highWaterMark || state.length === 0) {
    return !(state.flags & DESTROYED) && state.errored === null;
  }
  state.flags |= NEED_DRAIN;
  return false;
}

function refuse(stream, state, callback) {
  const error = state.flags & ENDING ? errors().writeAfterEnd() : errors().destroyed('write');
  process.nextTick(callback, error);
  fail(stream, error, true);
  return error;
}

function handOver(state, size, callback) {
  state.writelen = size;
  state.writecb = callback;
  state.flags |= WRITING | SYNC;
}

function sinkAnswered(stream, state, error) {
  const callback = state.writecb;
  if (callback === null) {
    fail(stream, errors().multipleCallback());
    return;
  }
  const isSync = state.flags & SYNC;
  state.flags &= ~WRITING;
  state.length -= state.writelen;
  state.writelen = 0;
  state.writecb = null;

  if (error) {
    recordError(stream, error);
    if (isSync) process.nextTick(writeFailed, stream, error, callback);
    else writeFailed(stream, error, callback);
    return;
  }
  if (state.backlog !== null) flushBacklog(stream, state);
  if (isSync) acknowledgeLater(stream, state, callback);
  else acknowledge(stream, state, callback, 1);
}

function writeFailed(stream, error, callback) {
  const state = stream._writableState;
  state.pendingcb--;
  callback(error);
  failWaiters(state);
  fail(stream, error);
}

/** A write's callback is never called before `write` has returned. */
function acknowledgeLater(stream, state, callback) {
  if (callback !== ignore) {
    if (state.batch?.callback === callback) {
      state.batch.count++;
      return;
    }
    state.batch = { callback, count: 1 };
    state.flags |= ACKNOWLEDGEMENT_SCHEDULED;
    process.nextTick(acknowledgeBatch, stream, state.batch);
    return;
  }
  // In object mode Node takes the tick even when no 'drain' is due, and 'finish' comes that much later.
  const needsTick = state.flags & OBJECT_MODE || (state.flags & NEED_DRAIN && state.length === 0);
  if (needsTick && !(state.flags & ACKNOWLEDGEMENT_SCHEDULED)) {
    state.flags |= ACKNOWLEDGEMENT_SCHEDULED;
    process.nextTick(acknowledgeUnwatched, stream, state);
  } else {
    state.pendingcb--;
    if (state.flags & ENDING) tryToFinish(stream, state, true);
  }
}

function acknowledgeUnwatched(stream, state) {
  acknowledge(stream, state, ignore, 1);
}

function acknowledgeBatch(stream, batch) {
  stream._writableState.batch = null;
  acknowledge(stream, stream._writableState, batch.callback, batch.count);
}

function acknowledge(stream, state, callback, count) {
  state.flags &= ~ACKNOWLEDGEMENT_SCHEDULED;
  if (state.length === 0 && (state.flags & (NEED_DRAIN | ENDING | DESTROYED)) === NEED_DRAIN) {
    state.flags &= ~NEED_DRAIN;
    stream.emit('drain');
  }
  for (let i = 0; i < count; i++) {
    state.pendingcb--;
    callback(null);
  }
  if (state.flags & DESTROYED) failWaiters(state);
  if (state.flags & ENDING) tryToFinish(stream, state, true);
}

/** Tells the callbacks of the backlog and of `end` that their turn will never come. */
function failWaiters(state) {
  if (state.flags & WRITING) return;
  while (state.backlog !== null) {
    const { chunk, callback } = takeFromBacklog(state);
    state.length -= sizeOf(state, chunk);
    if (callback !== ignore) callback(state.errored ?? errors().destroyed('write'));
  }
  if (state.endCallbacks !== null) answerEnd(state, state.errored ?? errors().destroyed('end'));
}

function takeFromBacklog(state) {
  const request = state.backlog.shift();
  if (state.backlog.length === 0) state.backlog = null;
  return request;
}

function flushBacklog(stream, state) {
  if (state.backlog === null || state.corked > 0) return;
  if ((state.flags & (WRITING | FLUSHING_BACKLOG | DESTROYED | CONSTRUCTED)) !== CONSTRUCTED) return;
  state.flags |= FLUSHING_BACKLOG;
  do {
    if (state.backlog.length > 1 && stream._writev) sendTogether(stream, state);
    else sendFirst(stream, state);
    state.flags &= ~SYNC;
  } while (state.backlog !== null && !(state.flags & WRITING) && state.errored === null);
  state.flags &= ~FLUSHING_BACKLOG;
}

function sendFirst(stream, state) {
  const { chunk, encoding, callback } = takeFromBacklog(state);
  handOver(state, sizeOf(state, chunk), callback);
  if (state.flags & DESTROYED) state.onwrite(errors().destroyed('write'));
  else stream._write(chunk, encoding, state.onwrite);
}

function sendTogether(stream, state) {
  const requests = state.backlog;
  const callbacks = [];
  let allBuffers = true;
  for (let i = 0; i < requests.length; i++) {
    if (requests[i].callback !== ignore) callbacks.push(requests[i].callback);
    allBuffers &&= requests[i].encoding === 'buffer';
  }
  requests.allBuffers = allBuffers;
  state.backlog = null;
  state.pendingcb -= requests.length - 1;
  handOver(state, state.length, callbacks.length === 0 ? ignore : (error) => callEach(callbacks, error));
  stream._writev(requests, state.onwrite);
}

function callEach(callbacks, error) {
  for (let i = 0; i < callbacks.length; i++) callbacks[i](error);
}

function end(stream, state, chunk, encoding, callback) {
  const outcome = chunk === null || chunk === undefined || write(stream, state, chunk, encoding);
  let error = typeof outcome === 'boolean' ? null : outcome;
  if (state.corked > 0) {
    state.corked = 1;
    stream.uncork();
  }
  if (error === null) {
    if (!(state.flags & ENDING) && state.errored === null) {
      state.flags |= ENDING;
      tryToFinish(stream, state, true);
      state.flags |= ENDED;
    } else if (callback !== undefined) {
      if (state.flags & FINISHED) error = errors().alreadyFinished('end');
      else if (state.flags & DESTROYED) error = errors().destroyed('end');
    }
  }
  if (callback === undefined) return;
  error ??= state.errored;
  if (error !== null || state.flags & FINISHED) {
    process.nextTick(callback, error);
  } else {
    state.endCallbacks ??= [];
    state.endCallbacks.push(callback);
  }
}

function answerEnd(state, error) {
  const callbacks = state.endCallbacks;
  state.endCallbacks = null;
  if (callbacks !== null) callEach(callbacks, error);
}

const FINISH_MASK =
  ENDING | CONSTRUCTED | WRITING | FLUSHING_BACKLOG | FINISHED | DESTROYED | ERROR_EMITTED | CLOSE_EMITTED;

function canFinish(state) {
  const isIdle = state.length === 0 && state.backlog === null && state.errored === null;
  return isIdle && (state.flags & FINISH_MASK) === (ENDING | CONSTRUCTED);
}

function tryToFinish(stream, state, mustDefer) {
  if (!canFinish(state)) return;
  if (!(state.flags & (FINAL_CALLED | PREFINISHED))) {
    state.flags |= FINAL_CALLED;
    if (typeof stream._final === 'function') runFinal(stream, state);
    else announcePrefinish(stream, state);
  }
  if (state.pendingcb !== 0) return;
  state.pendingcb++;
  if (mustDefer) process.nextTick(finishIfStillAble, stream, state);
  else finishIfStillAble(stream, state);
}

function announcePrefinish(stream, state) {
  state.flags |= PREFINISHED;
  stream.emit('prefinish');
}

function runFinal(stream, state) {
  function done(error) {
    if (state.flags & PREFINISHED) {
      fail(stream, error ?? errors().multipleCallback());
      return;
    }
    state.pendingcb--;
    if (error) {
      answerEnd(state, error);
      fail(stream, error, state.sync);
    } else if (canFinish(state)) {
      announcePrefinish(stream, state);
      state.pendingcb++;
      process.nextTick(finish, stream, state);
    }
  }
  state.pendingcb++;
  state.flags |= SYNC;
  try {
    stream._final(done);
  } catch (error) {
    done(error);
  }
  state.flags &= ~SYNC;
}

function finishIfStillAble(stream, state) {
  if (canFinish(state)) finish(stream, state);
  else state.pendingcb--;
}

function finish(stream, state) {
  state.pendingcb--;
  state.flags |= FINISHED;
  answerEnd(state, null);
  stream.emit('finish');
  if (!(state.flags & AUTO_DESTROY)) return;
  const reading = stream._readableState;
  if (!reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false))) stream.destroy();
}

function uncork(stream, state) {
  if (state.corked === 0) return;
  state.corked--;
  flushBacklog(stream, state);
  if (state.flags & ENDING) tryToFinish(stream, state, true);
}

/** Called when `_construct` has finished. */
function release(stream) {
  flushBacklog(stream, stream._writableState);
  tryToFinish(stream, stream._writableState, false);
}

/** Takes the sink's methods from a constructor's options. */
function adoptSink(stream, options) {
  if (typeof options.write === 'function') stream._write = options.write;
  if (typeof options.writev === 'function') stream._writev = options.writev;
  if (typeof options.final === 'function') stream._final = options.final;
}

module.exports = { WritableState, adoptSink, end, failWaiters, ignore, release, uncork, write };
