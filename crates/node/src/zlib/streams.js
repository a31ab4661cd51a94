// The streams of node:zlib. They are functions, because packages such as pngjs inherit from them with `call`.

const { JOB_SIZE } = require('runtime/compression/codec');
const { Z_BLOCK, Z_SYNC_FLUSH } = require('runtime/compression/constants');
const { codedError, notImplemented } = require('runtime/errors');
const { Buffer } = require('node/buffer');
const { asBuffer } = require('node/buffer/create');
const { Transform, finished } = require('node/stream');
const { MODES, inRange, readOptions, toLevel, toStrategy, wholeOutput } = require('node/zlib/options');

const kFlush = Symbol('flush');
const kResume = Symbol('resume');

/** What programs find as `_handle`: minizlib replaces its `close`, and pngjs calls `writeSync`. */
class Handle {
  constructor(stream, codec) {
    this.stream = stream;
    this.codec = codec;
    this.isBusy = false;
  }

  close() {
    this.codec.close();
  }

  reset() {
    if (this.isBusy) throw new Error('Cannot reset zlib stream while a write is in progress');
    this.codec.reset();
  }

  writeSync(flush, input, inputOffset, inputLength, target, targetOffset, room) {
    const { error, output, read } = this.codec.run(input.subarray(inputOffset, inputOffset + inputLength), flush, room);
    if (error) return this.onerror(error.message, error.errno, error.code);
    target.set(output, targetOffset);
    this.stream._writeState.set([room - output.byteLength, inputLength - read]);
  }

  onerror(message, errno, code) {
    this.stream.destroy(Object.assign(new Error(message), { errno, code }));
  }
}

function ZlibBase(mode, options) {
  const settings = readOptions(mode, options);
  Transform.call(this, { autoDestroy: true, ...options, encoding: null, objectMode: false, writableObjectMode: false });
  this.bytesWritten = 0;
  this._handle = new Handle(this, settings.codec);
  this._writeState = new Uint32Array(2);
  this._outOffset = 0;
  this._chunkSize = settings.chunkSize;
  this._defaultFlushFlag = settings.flush;
  this._finishFlushFlag = settings.finishFlush;
  this._maxOutputLength = settings.maxOutputLength;
  this._level = settings.level;
  this._strategy = settings.strategy;
  this[kResume] = null;
}

Object.setPrototypeOf(ZlibBase, Transform);
Object.setPrototypeOf(ZlibBase.prototype, Transform.prototype);

function openHandle(stream) {
  if (stream._handle) return stream._handle;
  throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'zlib binding closed');
}

function closeHandle(stream) {
  stream._handle?.close();
  stream._handle = null;
}

/** Z_BLOCK has the highest number, but flushes less than any other kind. */
const strength = (flush) => (flush === Z_BLOCK ? 0.5 : flush);

/** Pushes `output` in chunks, and says whether the reader wants more. */
function pushOutput(stream, output) {
  let wantsMore = true;
  for (let start = 0; start < output.byteLength && !stream.destroyed; start += stream._chunkSize) {
    wantsMore = stream.push(
      output.length <= stream._chunkSize ? output : output.subarray(start, start + stream._chunkSize),
    );
  }
  return wantsMore;
}

function pump(stream, input, flush, callback) {
  const handle = stream._handle;
  if (!handle) return process.nextTick(callback);
  handle.isBusy = true;
  handle.codec.runLater(
    input,
    flush,
    Math.max(stream._chunkSize, JOB_SIZE),
    ({ error, output, read, hasMore, hasJunk }) => {
      handle.isBusy = false;
      if (stream.destroyed) return callback();
      stream.bytesWritten += read ?? 0;
      const wantsMore = output === undefined || pushOutput(stream, output);
      if (error) return stream.destroy(error);
      if (hasMore && !stream.destroyed) {
        const resume = () => pump(stream, input.subarray(read), flush, callback);
        if (wantsMore) resume();
        else stream[kResume] = resume;
        return;
      }
      if (hasJunk) stream.push(null);
      callback();
    },
  );
}

Object.assign(ZlibBase.prototype, {
  _transform(chunk, _encoding, callback) {
    let flush = chunk[kFlush] ?? this._defaultFlushFlag;
    const isLast = this.writableEnded && this.writableLength === chunk.byteLength;
    if (isLast && strength(this._finishFlushFlag) >= strength(flush)) flush = this._finishFlushFlag;
    pump(this, asBuffer(chunk), flush, callback);
  },

  _read(size) {
    const resume = this[kResume];
    this[kResume] = null;
    resume?.();
    Transform.prototype._read.call(this, size);
  },

  _flush(callback) {
    this._transform(Buffer.alloc(0), '', callback);
  },

  // With a `_final` of its own, a Transform emits 'finish' before it flushes, even if nothing reads from it.
  _final(callback) {
    callback();
  },

  _destroy(error, callback) {
    closeHandle(this);
    callback(error);
  },

  _processChunk(chunk, flush, callback) {
    if (typeof callback === 'function') return pump(this, asBuffer(chunk), flush, callback);
    const outcome = openHandle(this).codec.run(asBuffer(chunk), flush, this._maxOutputLength + 1);
    this.bytesWritten = outcome.read;
    closeHandle(this);
    return wholeOutput(outcome, this._maxOutputLength);
  },

  flush(kind, callback) {
    if (typeof kind === 'function') return ZlibBase.prototype.flush.call(this, undefined, kind);
    const family = this._handle?.codec.family;
    const flush = inRange(kind, 'kind', 0, family?.lastFlush ?? Z_BLOCK, family?.fullFlush);
    if (!this.writableEnded) this.write(Object.assign(Buffer.alloc(0), { [kFlush]: flush }), '', callback);
    else if (callback && this.writableFinished) process.nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  params(newLevel, newStrategy, callback) {
    const level = toLevel(newLevel, 'level');
    const strategy = toStrategy(newStrategy, 'strategy');
    if (level === this._level && strategy === this._strategy) return process.nextTick(callback);
    this.flush(Z_SYNC_FLUSH, () => {
      if (this.destroyed) return;
      if (!openHandle(this).codec.tune(level, strategy)) {
        return this.destroy(notImplemented('Changing to a strategy other than Z_DEFAULT_STRATEGY in mid-stream'));
      }
      this._level = level;
      this._strategy = strategy;
      callback?.();
    });
  },

  reset() {
    openHandle(this).reset();
  },

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
});

// Only pngjs reads it, to pass it to `writeSync`.
Object.defineProperty(ZlibBase.prototype, '_outBuffer', {
  get() {
    return Buffer.allocUnsafe(this._chunkSize);
  },
  configurable: true,
});

Object.defineProperty(ZlibBase.prototype, '_closed', {
  get() {
    return !this._handle;
  },
  enumerable: true,
  configurable: true,
});

for (const [name, mode] of Object.entries(MODES)) {
  function Stream(options) {
    if (!(this instanceof Stream)) return new Stream(options);
    ZlibBase.call(this, mode, options);
  }
  Object.defineProperty(Stream, 'name', { value: name });
  Object.setPrototypeOf(Stream, ZlibBase);
  Object.setPrototypeOf(Stream.prototype, ZlibBase.prototype);
  exports[name] = Stream;
}
