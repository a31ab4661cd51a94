// fs.Utf8Stream: a light writer for logs, which gathers small writes and is not a stream.Writable.

const { invalidArgType, invalidArgValue, invalidState } = require('runtime/errors');
const { validateFunction, validateObject, validateOneOf, validateUint32 } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const EventEmitter = require('node/events');
const { booleanOption } = require('node/fs/arguments');
const { pause, runSteps } = require('node/fs/forms');
const { dirname } = require('node/path/posix');
const { clearInterval, setInterval } = require('node/timers');

const DEFAULT_MAX_WRITE = 16 * 1024;
const BUSY_DELAY = 100;

function readSettings(options) {
  validateObject(options, 'options');
  const {
    contentMode = 'utf8',
    minLength = 0,
    maxLength = 0,
    maxWrite = DEFAULT_MAX_WRITE,
    periodicFlush = 0,
  } = options;
  const { mode, retryEAGAIN = () => true } = options;
  const sizes = { minLength, maxLength, maxWrite, periodicFlush };
  for (const name in sizes) validateUint32(sizes[name], `options.${name}`);
  validateOneOf(contentMode, 'options.contentMode', ['buffer', 'utf8']);
  validateFunction(retryEAGAIN, 'options.retryEAGAIN');
  if (minLength >= maxWrite)
    throw invalidArgValue('minLength', minLength, `should be smaller than maxWrite (${maxWrite})`, RangeError);
  const [sync, fsync, mkdir] = ['sync', 'fsync', 'mkdir'].map((name) => booleanOption(options, name));
  return {
    ...sizes,
    contentMode,
    mode,
    retryEAGAIN,
    sync,
    fsync,
    mkdir,
    append: booleanOption(options, 'append', true),
  };
}

class Utf8Stream extends EventEmitter {
  #settings;
  #fs;
  #fd = -1;
  #file = null;
  /** What has been accepted and not yet handed to the system, and its length. */
  #chunks = [];
  #length = 0;
  /** Opening, writing and closing take turns; the first of these is under way. */
  #turns = [];
  #isWriteQueued = false;
  #isEnding = false;
  #isDestroyed = false;
  #flushTimer;

  constructor(options = {}) {
    super();
    this.#settings = readSettings(options);
    this.#fs = { ...require('node/fs'), ...options.fs };
    const target = options.fd ?? options.dest;
    if (typeof target === 'string') this.#enqueue(this.#open(target));
    else if (typeof target !== 'number') throw invalidArgType('fd', ['number', 'string'], target);
    else {
      this.#fd = target;
      process.nextTick(() => this.emit('ready'));
    }
    const { periodicFlush } = this.#settings;
    if (periodicFlush > 0) this.#flushTimer = setInterval(() => this.flush(), periodicFlush).unref();
  }

  static {
    for (const name of [
      'append',
      'contentMode',
      'fsync',
      'maxLength',
      'minLength',
      'mkdir',
      'mode',
      'periodicFlush',
      'sync',
    ]) {
      Object.defineProperty(Utf8Stream.prototype, name, {
        get() {
          return this.#settings[name];
        },
        configurable: true,
      });
    }
  }

  get fd() {
    return this.#fd;
  }

  get file() {
    return this.#file;
  }

  get writing() {
    return this.#turns.length > 0;
  }

  /** A step that calls the function of `fs`, or its sync form. */
  #call(name, ...args) {
    return (done) => (done === undefined ? this.#fs[`${name}Sync`](...args) : this.#fs[name](...args, done));
  }

  #announce(name, ...args) {
    if (this.sync) process.nextTick(() => this.emit(name, ...args));
    else this.emit(name, ...args);
  }

  #enqueue(steps, callback = (error) => error && this.emit('error', error)) {
    if (this.sync) {
      let failure = null;
      try {
        runSteps(undefined, steps);
      } catch (error) {
        failure = error;
      }
      return callback(failure);
    }
    const finish = (error) => {
      this.#turns.shift();
      this.#turns[0]?.();
      callback(error);
    };
    if (this.#turns.push(() => runSteps(finish, steps)) === 1) this.#turns[0]();
  }

  *#open(file) {
    const previous = this.#fd;
    if (this.mkdir) yield this.#call('mkdir', dirname(file), { recursive: true });
    this.#fd = yield this.#call('open', file, this.append ? 'a' : 'w', this.mode);
    this.#file = file;
    this.#announce('ready');
    if (previous !== -1) yield this.#call('close', previous);
  }

  /** Whole chunks, up to `maxWrite` if the first leaves room. */
  #takeBatch() {
    let size = 0;
    const overflow = this.#chunks.findIndex((chunk, index) => {
      size += chunk.length;
      return index > 0 && size > this.#settings.maxWrite;
    });
    const batch = this.#chunks.splice(0, overflow === -1 ? Infinity : overflow);
    this.#length -= batch.reduce((sum, chunk) => sum + chunk.length, 0);
    return this.contentMode === 'utf8' ? Buffer.from(batch.join('')) : Buffer.concat(batch);
  }

  *#writeOut() {
    this.#isWriteQueued = false;
    while (this.#chunks.length > 0 && !this.#isDestroyed) {
      for (let bytes = this.#takeBatch(); bytes.length > 0;) {
        try {
          const count = yield this.#call('write', this.#fd, bytes);
          bytes = bytes.subarray(count);
          this.emit('write', count);
        } catch (error) {
          const isBusy = error.code === 'EAGAIN' || error.code === 'EBUSY';
          if (!isBusy || !this.#settings.retryEAGAIN(error, bytes.length, this.#length)) throw error;
          yield (done) => pause(done, BUSY_DELAY);
        }
      }
      if (this.fsync) yield this.#call('fsync', this.#fd);
    }
  }

  *#drain() {
    yield* this.#writeOut();
    if (!this.#isEnding && !this.#isWriteQueued) this.#announce('drain');
  }

  *#flushToDisk() {
    yield* this.#writeOut();
    try {
      yield this.#call('fsync', this.#fd);
    } catch (error) {
      // Pipes and terminals cannot be synced.
      if (error.code !== 'EINVAL') throw error;
    }
  }

  *#close() {
    clearInterval(this.#flushTimer);
    if (this.#isEnding && !this.#isDestroyed) yield* this.#flushToDisk();
    this.#isDestroyed = true;
    if (this.#fd > 2) yield this.#call('close', this.#fd);
    if (this.#isEnding) this.#announce('finish');
    this.#announce('close');
  }

  #checkOpen() {
    if (this.#isDestroyed) throw invalidState('Utf8Stream is destroyed');
  }

  write(data) {
    this.#checkOpen();
    const isText = this.contentMode === 'utf8';
    if (isText ? typeof data !== 'string' : !Buffer.isBuffer(data))
      throw invalidArgType('data', isText ? 'string' : 'Buffer', data);
    if (this.maxLength > 0 && this.#length + data.length > this.maxLength) {
      this.emit('drop', data);
    } else {
      this.#chunks.push(data);
      this.#length += data.length;
      if (this.#length >= this.minLength && !this.#isWriteQueued) {
        this.#isWriteQueued = true;
        this.#enqueue(this.#drain());
      }
    }
    return this.#length < Math.max(this.minLength, DEFAULT_MAX_WRITE);
  }

  flush(callback = undefined) {
    if (callback !== undefined) validateFunction(callback, 'cb');
    if (this.#isDestroyed && callback) return callback(invalidState('Utf8Stream is destroyed'));
    this.#checkOpen();
    this.#enqueue(this.#flushToDisk(), callback);
  }

  flushSync() {
    this.#checkOpen();
    if (this.#fd === -1) throw invalidState('Invalid file descriptor');
    runSteps(undefined, this.#flushToDisk());
  }

  reopen(file = this.#file) {
    this.#checkOpen();
    if (file === null) throw invalidState('Unable to reopen a file descriptor, you must pass a file');
    if (!this.#isEnding) this.#enqueue(this.#open(file));
  }

  end() {
    this.#checkOpen();
    if (this.#isEnding) return;
    this.#isEnding = true;
    this.#enqueue(this.#close());
  }

  destroy() {
    const isClosing = this.#isDestroyed || this.#isEnding;
    this.#isDestroyed = true;
    if (!isClosing) this.#enqueue(this.#close());
  }

  [Symbol.dispose]() {
    this.destroy();
  }
}

module.exports = { Utf8Stream };
