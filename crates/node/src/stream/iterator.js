// `for await` over a Readable. Written by hand because a generator would cost several promises a chunk.

const deferred = require('runtime/deferred');
const { watch } = require('node/stream/finished');
const { takeFirst } = require('node/stream/state');
const { AsyncIteratorPrototype } = require('runtime/async-iterator');
const { queueMicrotask } = require('runtime/context/microtasks');

const BuiltInPromise = Promise;
const { resolve } = Promise;

const errors = () => require('node/stream/errors');

/** A call of one of the iterator's methods. Most are answered at once, and get a promise that is already settled. */
class Call {
  constructor(serve, argument) {
    this.serve = serve;
    this.argument = argument;
    this.promise = null;
    this.deferred = null;
  }

  resolve(result) {
    if (this.deferred === null) this.promise = resolve.call(BuiltInPromise, result);
    else this.deferred.resolve(result);
  }

  reject(error) {
    this.defer().reject(error);
  }

  defer() {
    this.deferred ??= deferred();
    this.promise = this.deferred.promise;
    return this.deferred;
  }
}

class ChunkIterator {
  #destroysOnReturn;
  /** Null until the first `next`. */
  #stopWatching = null;
  #streamIsOver = false;
  #failure = null;
  #isDone = false;
  /** Calls that are not answered yet. The first is being served. */
  #calls = [];
  #awaitsReadable = false;

  constructor(stream, destroysOnReturn) {
    this.stream = stream;
    this.#destroysOnReturn = destroysOnReturn;
  }

  next() {
    return this.#enqueue(this.#serveNext, undefined);
  }

  return(value) {
    return this.#enqueue(this.#serveReturn, value);
  }

  throw(error) {
    return this.#enqueue(this.#serveThrow, error);
  }

  #enqueue(serve, argument) {
    const call = new Call(serve, argument);
    try {
      if (this.#calls.push(call) === 1) this.#serveCalls();
    } catch (error) {
      call.reject(error);
    }
    return call.promise ?? call.defer().promise;
  }

  /** Each `serve` returns whether it answered its call. */
  #serveCalls = () => {
    const calls = this.#calls;
    while (calls.length > 0 && calls[0].serve.call(this, calls[0])) takeFirst(calls);
  };

  #serveNext(call) {
    if (this.#isDone) return this.#serveReturn(call);
    const { stream } = this;
    if (this.#stopWatching === null) this.#start();
    const chunk = stream.destroyed ? null : stream.read();
    if (typeof chunk?.then === 'function') {
      const continueWith = (serve) => (argument) => {
        Object.assign(call, { serve, argument });
        this.#serveCalls();
      };
      chunk.then(continueWith(this.#serveValue), continueWith(this.#serveThrow));
      return false;
    }
    if (chunk !== null) {
      call.resolve({ done: false, value: chunk });
      return true;
    }
    if (this.#streamIsOver) return this.#failure ? this.#serveThrow(call) : this.#serveReturn(call);
    this.#awaitsReadable = true;
    return false;
  }

  #serveValue(call) {
    call.resolve({ done: false, value: call.argument });
    return true;
  }

  #serveReturn(call) {
    this.#conclude();
    call.resolve({ done: true, value: call.argument });
    return true;
  }

  #serveThrow(call) {
    this.#failure = this.#isDone ? call.argument : errors().combined(this.#failure, call.argument);
    this.#conclude();
    call.reject(this.#failure);
    return true;
  }

  #onReadable = () => {
    if (this.#awaitsReadable) queueMicrotask(this.#serveCalls);
    this.#awaitsReadable = false;
  };

  #start() {
    this.stream.on('readable', this.#onReadable);
    this.#stopWatching = watch(this.stream, { writable: false }, (error) => {
      this.#streamIsOver = true;
      if (error) this.#failure = errors().combined(this.#failure, error);
      this.#onReadable();
    });
  }

  #conclude() {
    if (this.#isDone) return;
    this.#isDone = true;
    if (this.#stopWatching === null) return;
    const { stream } = this;
    const leftEarly = !this.#streamIsOver && !this.#failure;
    if ((this.#failure || this.#destroysOnReturn) && (leftEarly || stream._readableState?.autoDestroy)) {
      require('node/stream/abort').abortStream(stream, null);
    } else {
      stream.removeListener('readable', this.#onReadable);
      this.#stopWatching();
    }
  }
}
Object.setPrototypeOf(ChunkIterator.prototype, AsyncIteratorPrototype);

exports.iterate = (stream, options) => {
  const isLegacy = typeof stream.read !== 'function';
  const readable = isLegacy ? require('node/stream/from').fromLegacy(stream, { objectMode: true }) : stream;
  return new ChunkIterator(readable, options?.destroyOnReturn !== false);
};
