// The readable side's state machine: chunks come in by `push`, wait in a buffer and go out by `read`.
// Which events wait for a tick, and for how many, follows Node 26.

const { Buffer } = require('node/buffer');
const { fail } = require('node/stream/lifecycle');
const shared = require('node/stream/state');

const { AUTO_DESTROY, CLOSE_EMITTED, CONSTRUCTED, DESTROYED, ERROR_EMITTED, OBJECT_MODE, SYNC, sideFlag } = shared;
const { asBuffer, isBytes, takeFirst } = shared;

/** The source has pushed `null`. */
const ENDED = sideFlag(0);
const END_SCHEDULED = sideFlag(1);
const END_EMITTED = sideFlag(2);
/** `_read` was called and has not been answered. */
const READING = sideFlag(3);
const REFILL_SCHEDULED = sideFlag(4);
/** A consumer came away empty-handed and is owed a 'readable'. */
const NEED_READABLE = sideFlag(5);
const READABLE_SCHEDULED = sideFlag(6);
/** The end came when nobody was listening, so a later 'readable' listener is still to be told. */
const END_UNANNOUNCED = sideFlag(7);
const READABLE_LISTENING = sideFlag(8);
const DATA_LISTENING = sideFlag(9);
const DATA_EMITTED = sideFlag(10);
const RESUME_SCHEDULED = sideFlag(11);
/** With neither FLOWING nor HELD, no consumer has chosen a mode yet. */
const FLOWING = sideFlag(12);
const HELD = sideFlag(13);
/** Which of `pause` and `resume` was called last, if either was. */
const PAUSE_CALLED = sideFlag(14);
const RESUME_CALLED = sideFlag(15);
/** A duplex made with `readable: false`, or a stream whose `readable` was set to false. */
const DISABLED = sideFlag(16);

const LARGEST_READ = 2 ** 30;
const NO_PIPES = Object.freeze([]);

const errors = () => require('node/stream/errors');

function ReadableState(options, _stream, isDuplex) {
  const flags = options ? shared.flagsFrom(options, isDuplex && options.readableObjectMode) : shared.DEFAULT_FLAGS;
  this.flags = flags;
  this.highWaterMark = options
    ? shared.highWaterMarkFrom(options, flags, isDuplex ? 'readableHighWaterMark' : undefined)
    : shared.getDefaultHighWaterMark(false);
  this.buffer = [];
  this.length = 0;
  this.errored = null;
  this.decoder = null;
  this.pipes = NO_PIPES;
  /** The full destination, or a Set of them once there have been several pipes. */
  this.awaitDrainWriters = null;
  if (options) {
    const encoding = shared.checkedEncoding(options.defaultEncoding ?? 'utf8');
    if (encoding !== 'utf8') this.defaultEncoding = encoding;
    if (options.encoding) this.decodeAs(options.encoding);
  }
}

shared.nameFlags(ReadableState, {
  ended: ENDED,
  endEmitted: END_EMITTED,
  reading: READING,
  readingMore: REFILL_SCHEDULED,
  needReadable: NEED_READABLE,
  emittedReadable: READABLE_SCHEDULED,
  readableListening: READABLE_LISTENING,
  resumeScheduled: RESUME_SCHEDULED,
  dataEmitted: DATA_EMITTED,
});

shared.defineAccessors(ReadableState.prototype, {
  get flowing() {
    return this.flags & (FLOWING | HELD) ? (this.flags & FLOWING) !== 0 : null;
  },
  set flowing(value) {
    this.flags &= ~(FLOWING | HELD);
    if (value !== null && value !== undefined) this.flags |= value ? FLOWING : HELD;
  },
  get paused() {
    return (this.flags & PAUSE_CALLED) !== 0;
  },
  set paused(value) {
    this.flags = (this.flags & ~(PAUSE_CALLED | RESUME_CALLED)) | (value ? PAUSE_CALLED : RESUME_CALLED);
  },
  get readable() {
    return this.flags & DISABLED ? false : undefined;
  },
  set readable(value) {
    this.flags = value === false ? this.flags | DISABLED : this.flags & ~DISABLED;
  },
  get pipesCount() {
    return this.pipes.length;
  },
  get multiAwaitDrain() {
    return this.awaitDrainWriters instanceof Set;
  },
});

Object.assign(ReadableState.prototype, {
  encoding: null,
  defaultEncoding: 'utf8',
  bufferIndex: 0,

  decodeAs(encoding) {
    const { StringDecoder } = require('node/string_decoder');
    this.decoder = new StringDecoder(encoding);
    this.encoding = this.decoder.encoding;
  },

  disable() {
    this.flags |= DISABLED | ENDED | END_EMITTED;
  },

  reopen() {
    this.flags &= ~(READING | ENDED | END_EMITTED);
    if (this.flags & DISABLED) this.disable();
  },
});

const isBroken = (state) => (state.flags & DESTROYED) !== 0 || state.errored !== null;
const hasRoom = (state) => (state.flags & ENDED) === 0 && (state.length < state.highWaterMark || state.length === 0);

function rejectChunk(stream, error) {
  fail(stream, error);
  return false;
}

function push(stream, state, chunk, encoding) {
  if (chunk === null) return endInput(stream, state);
  let isText = false;
  if (state.flags & OBJECT_MODE) {
    isText = Boolean(encoding);
  } else {
    if (typeof chunk === 'string') {
      encoding ||= state.defaultEncoding;
      isText = encoding === state.encoding;
      if (!isText) chunk = Buffer.from(chunk, encoding);
    } else if (isBytes(chunk)) {
      chunk = asBuffer(chunk);
    } else if (chunk !== undefined) {
      return rejectChunk(stream, errors().invalidChunk(chunk));
    }
    if (chunk === undefined || chunk.length === 0) return acceptNothing(stream, state);
  }

  if (state.flags & ENDED) return rejectChunk(stream, errors().pushAfterEnd());
  if (isBroken(state)) return false;
  state.flags &= ~READING;
  if (state.decoder !== null && !isText) {
    chunk = state.decoder.write(chunk);
    if (chunk.length === 0 && !(state.flags & OBJECT_MODE)) return acceptNothing(stream, state);
  }
  return accept(stream, state, chunk, false);
}

function unshift(stream, state, chunk, encoding) {
  if (chunk === null) return endInput(stream, state);
  if (!(state.flags & OBJECT_MODE)) {
    if (typeof chunk === 'string') {
      encoding ||= state.defaultEncoding;
      if (encoding !== state.encoding) {
        chunk = Buffer.from(chunk, encoding);
        if (state.encoding) chunk = chunk.toString(state.encoding);
      }
    } else if (isBytes(chunk)) {
      chunk = asBuffer(chunk);
    } else if (chunk !== undefined) {
      return rejectChunk(stream, errors().invalidChunk(chunk));
    }
    if (chunk === undefined || chunk.length === 0) return hasRoom(state);
  }
  if (state.flags & END_EMITTED) return rejectChunk(stream, errors().unshiftAfterEnd());
  return !isBroken(state) && accept(stream, state, chunk, true);
}

/** An empty push still answers the pending `_read`. */
function acceptNothing(stream, state) {
  state.flags &= ~READING;
  scheduleRefill(stream, state);
  return hasRoom(state);
}

function accept(stream, state, chunk, isFirst) {
  if (state.length === 0 && (state.flags & (FLOWING | DATA_LISTENING | SYNC)) === (FLOWING | DATA_LISTENING)) {
    forgetFullDestinations(state);
    state.flags |= DATA_EMITTED;
    stream.emit('data', chunk);
  } else {
    state.length += state.flags & OBJECT_MODE ? 1 : chunk.length;
    if (isFirst) state.buffer.unshift(chunk);
    else state.buffer.push(chunk);
    if (state.flags & NEED_READABLE) scheduleReadable(stream, state);
  }
  scheduleRefill(stream, state);
  return hasRoom(state);
}

function forgetFullDestinations(state) {
  if (state.awaitDrainWriters === null) return;
  if (state.multiAwaitDrain) state.awaitDrainWriters.clear();
  else state.awaitDrainWriters = null;
}

function endInput(stream, state) {
  state.flags &= ~READING;
  if (state.flags & ENDED) return false;
  const rest = state.decoder?.end();
  if (rest) {
    state.buffer.push(rest);
    state.length += state.flags & OBJECT_MODE ? 1 : rest.length;
  }
  state.flags |= ENDED;
  if (!(state.flags & SYNC)) {
    state.flags = (state.flags & ~NEED_READABLE) | READABLE_SCHEDULED;
    announceReadable(stream, state);
  } else if (state.flags & (FLOWING | NEED_READABLE) || stream._events?.readable !== undefined) {
    scheduleReadable(stream, state);
  } else {
    state.flags |= END_UNANNOUNCED;
  }
  return false;
}

function scheduleReadable(stream, state) {
  const isScheduled = state.flags & READABLE_SCHEDULED;
  state.flags = (state.flags & ~NEED_READABLE) | READABLE_SCHEDULED;
  if (!isScheduled) process.nextTick(announceReadable, stream, state);
}

function announceReadable(stream, state) {
  if (!isBroken(state) && (state.length > 0 || state.flags & ENDED)) {
    stream.emit('readable');
    state.flags &= ~READABLE_SCHEDULED;
  }
  if (!(state.flags & (FLOWING | ENDED)) && state.length <= state.highWaterMark) state.flags |= NEED_READABLE;
  flow(stream, state);
}

function flow(stream, state) {
  while (state.flags & FLOWING && stream.read() !== null);
}

function scheduleRefill(stream, state) {
  if ((state.flags & (REFILL_SCHEDULED | READING | CONSTRUCTED)) !== CONSTRUCTED) return;
  state.flags |= REFILL_SCHEDULED;
  process.nextTick(refill, stream, state);
}

/** Reads ahead up to the high-water mark, for as long as the source answers at once. */
function refill(stream, state) {
  let before = -1;
  while (state.length !== before && !(state.flags & (READING | ENDED))) {
    before = state.length;
    if (before >= state.highWaterMark && !(before === 0 && state.flags & FLOWING)) break;
    stream.read(0);
  }
  state.flags &= ~REFILL_SCHEDULED;
}

/** Stands for the size of a `read()` that names none. */
const ANY_SIZE = -1;

function parseSize(size) {
  if (Number.isInteger(size)) return Math.max(size, 0);
  const parsed = Number.parseInt(size, 10);
  return Number.isNaN(parsed) ? ANY_SIZE : Math.max(parsed, 0);
}

function raiseHighWaterMark(state, size) {
  if (size > LARGEST_READ) throw require('runtime/errors').outOfRange('size', '<= 1GiB', size);
  state.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
}

/** How much of a read of `size` the buffer can serve now. */
function servable(state, size) {
  const { flags, length } = state;
  if (size === 0 || length === 0) return 0;
  if (flags & OBJECT_MODE) return 1;
  if (size === ANY_SIZE) return state.decoder === null || flags & FLOWING ? state.buffer[0].length : length;
  if (size <= length) return size;
  return flags & ENDED ? length : 0;
}

function askSource(stream, state) {
  state.flags |= state.length === 0 ? READING | SYNC | NEED_READABLE : READING | SYNC;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    fail(stream, error);
  }
  state.flags &= ~SYNC;
}

function read(stream, state, requested) {
  const size = requested === undefined ? ANY_SIZE : parseSize(requested);
  if (size > state.highWaterMark) raiseHighWaterMark(state, size);
  if (size !== 0) {
    state.flags &= ~(READABLE_SCHEDULED | END_UNANNOUNCED);
  } else if (state.flags & NEED_READABLE && state.length > 0 && !hasRoom(state)) {
    scheduleReadable(stream, state);
    return null;
  }

  let count = servable(state, size);
  if (state.flags & ENDED) {
    if (count === 0) {
      if (state.length === 0) scheduleEnd(stream, state);
      return null;
    }
  } else if ((state.flags & (READING | DESTROYED | CONSTRUCTED)) === CONSTRUCTED && state.errored === null) {
    if (state.flags & NEED_READABLE || state.length === 0 || state.length - count < state.highWaterMark) {
      askSource(stream, state);
      if (!(state.flags & READING)) count = servable(state, size);
    }
  }

  let chunk = null;
  if (count > 0 && state.length > 0) {
    chunk = state.flags & OBJECT_MODE ? takeFirst(state.buffer) : takeFront(state, count);
    state.length -= count;
    forgetFullDestinations(state);
  } else {
    count = 0;
    if (state.length <= state.highWaterMark) state.flags |= NEED_READABLE;
  }
  if (state.length === 0) {
    if (!(state.flags & ENDED)) state.flags |= NEED_READABLE;
    else if (count !== size) scheduleEnd(stream, state);
  }
  if (chunk !== null && !(state.flags & (ERROR_EMITTED | CLOSE_EMITTED))) {
    state.flags |= DATA_EMITTED;
    stream.emit('data', chunk);
  }
  return chunk;
}

/** Removes `count` bytes, or characters if there is a decoder, from the front of the buffer. */
function takeFront({ buffer, decoder }, count) {
  if (count <= buffer[0].length) return takePiece(buffer, count);
  const pieces = [];
  for (let missing = count; missing > 0 && buffer.length > 0; missing -= pieces.at(-1).length) {
    pieces.push(takePiece(buffer, missing));
  }
  return decoder === null ? Buffer.concat(pieces, count) : pieces.join('');
}

function takePiece(buffer, limit) {
  const first = buffer[0];
  if (first.length <= limit) return takeFirst(buffer);
  buffer[0] = first.slice(limit);
  return first.slice(0, limit);
}

function scheduleEnd(stream, state) {
  if (state.flags & (END_SCHEDULED | END_EMITTED)) return;
  state.flags |= END_SCHEDULED;
  process.nextTick(announceEnd, stream, state);
}

function announceEnd(stream, state) {
  state.flags &= ~END_SCHEDULED;
  // An `unshift` since the end was scheduled puts it off.
  if (state.length > 0 || state.errored !== null || state.flags & (END_EMITTED | CLOSE_EMITTED)) return;
  state.flags |= END_EMITTED;
  stream.emit('end');
  const writing = stream._writableState;
  if (stream.allowHalfOpen === false && stream.writable) {
    process.nextTick(endOtherHalf, stream);
  } else if (state.flags & AUTO_DESTROY) {
    if (!writing || (writing.autoDestroy && (writing.finished || writing.writable === false))) stream.destroy();
  }
}

function endOtherHalf(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

function resume(stream, state) {
  let { flags } = state;
  if (flags & DESTROYED) return;
  if (!(flags & FLOWING)) {
    if (!(flags & RESUME_SCHEDULED)) process.nextTick(startFlow, stream, state);
    // A 'readable' listener keeps control of the pace.
    flags = (flags & ~HELD) | RESUME_SCHEDULED | (flags & READABLE_LISTENING ? HELD : FLOWING);
  }
  state.flags = (flags & ~PAUSE_CALLED) | RESUME_CALLED;
}

function startFlow(stream, state) {
  if (!(state.flags & READING)) stream.read(0);
  state.flags &= ~RESUME_SCHEDULED;
  stream.emit('resume');
  flow(stream, state);
  if ((state.flags & (FLOWING | READING)) === FLOWING) stream.read(0);
}

function pause(stream, state) {
  if (state.flags & DESTROYED) return;
  if (!(state.flags & HELD)) {
    state.flags = (state.flags & ~FLOWING) | HELD;
    stream.emit('pause');
  }
  state.flags = (state.flags & ~RESUME_CALLED) | PAUSE_CALLED;
}

function dataListenerAdded(stream, state) {
  state.flags |= stream._events.readable === undefined ? DATA_LISTENING : DATA_LISTENING | READABLE_LISTENING;
  if (!(state.flags & HELD)) stream.resume();
}

function dataListenerRemoved(stream, state) {
  if (stream.listenerCount('data') === 0) state.flags &= ~DATA_LISTENING;
}

function readableListenerAdded(stream, state) {
  if (state.flags & (END_EMITTED | READABLE_LISTENING)) return;
  state.flags = (state.flags & ~(FLOWING | READABLE_SCHEDULED)) | HELD | READABLE_LISTENING | NEED_READABLE;
  if (state.length > 0 || state.flags & END_UNANNOUNCED) scheduleReadable(stream, state);
  if (state.length > 0) return;
  state.flags &= ~END_UNANNOUNCED;
  if (!(state.flags & READING)) process.nextTick(prime, stream);
}

function prime(stream) {
  stream.read(0);
}

/** Picks the mode that suits the listeners that remain after a 'readable' one has gone. */
function reconsiderMode(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.flags & RESUME_SCHEDULED && state.flags & RESUME_CALLED) state.flowing = true;
  else if (state.flags & DATA_LISTENING) stream.resume();
  else if (!(state.flags & READABLE_LISTENING)) state.flowing = null;
}

/** Called when `_construct` has finished. */
function release(stream) {
  const state = stream._readableState;
  if (state.flags & NEED_READABLE) scheduleRefill(stream, state);
}

module.exports = {
  ReadableState,
  dataListenerAdded,
  dataListenerRemoved,
  pause,
  push,
  read,
  readableListenerAdded,
  reconsiderMode,
  release,
  resume,
  unshift,
};
