// The state of a readable stream, of its lock and of its controller: https://streams.spec.whatwg.org/#rs-model
//
// A read request is an object with `onChunk(chunk)`, `onClose(view)` and `onError(error)`. A source is an object with
// `start()`, `pull()` and `cancel(reason)`, which returns a promise.

const deferred = require('runtime/deferred');
const common = require('runtime/streams/common');

const { LazyPromise, SizedQueue, afterStart, nothing, runAlgorithm, stateError } = common;

const releasedError = common.sharedStateError('Reader released');
const releasingError = common.sharedStateError('Releasing reader');

class ReadableCore {
  /** 'readable', 'closed' or 'errored'. */
  state = 'readable';
  storedError = undefined;
  isDisturbed = false;
  reader = null;
  controller = null;
  closed = new LazyPromise();

  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.storedError);
    this.close();
    this.reader?.closeRequests();
    return this.controller.cancelSource(reason).then(nothing);
  }

  close() {
    this.state = 'closed';
    this.closed.resolve();
    const { reader } = this;
    reader?.closed.resolve();
    // A BYOB read is answered when the source gives its buffer back.
    if (reader?.isByob === false) reader.closeRequests();
  }

  fail(error) {
    this.state = 'errored';
    this.storedError = error;
    this.closed.reject(error);
    this.reader?.closed.reject(error);
    this.reader?.failRequests(error);
  }

  get hasWaitingRead() {
    return this.reader !== null && this.reader.requests.length > 0;
  }
}

class ReaderCore {
  requests = [];
  closed = new LazyPromise();

  /** Locks `stream`. */
  constructor(stream, isByob = false) {
    if (stream.reader !== null) throw stateError('ReadableStream is locked');
    this.stream = stream;
    this.isByob = isByob;
    stream.reader = this;
    if (stream.state === 'closed') this.closed.resolve();
    if (stream.state === 'errored') this.closed.reject(stream.storedError);
  }

  read(request) {
    const { stream } = this;
    stream.isDisturbed = true;
    if (stream.state === 'readable') stream.controller.serve(request);
    else if (stream.state === 'closed') request.onClose();
    else request.onError(stream.storedError);
  }

  /** `minimum` counts elements of `view`. */
  readInto(view, minimum, request) {
    const { stream } = this;
    stream.isDisturbed = true;
    if (stream.state === 'errored') request.onError(stream.storedError);
    else stream.controller.serveInto(view, minimum, request);
  }

  release() {
    const { stream } = this;
    this.closed.reject(releasedError());
    stream.controller.readerReleased();
    stream.reader = null;
    this.stream = null;
    if (this.requests.length > 0) this.failRequests(releasingError());
  }

  closeRequests() {
    while (this.requests.length > 0) this.requests.shift().onClose();
  }

  failRequests(error) {
    while (this.requests.length > 0) this.requests.shift().onError(error);
  }
}

/** What the two kinds of controller share: when to pull, and how to stop. */
class ControllerCore {
  queue = new SizedQueue();
  isCloseRequested = false;
  /** Null once the stream is over, so that the program's source can be collected. */
  #source = null;
  #isPulling = false;
  #mustPullAgain = false;
  #isStarted = false;

  constructor(stream, highWaterMark) {
    this.stream = stream;
    this.highWaterMark = highWaterMark;
    stream.controller = this;
  }

  start(source) {
    this.#source = source;
    const onStarted = () => {
      this.#isStarted = true;
      this.pullIfNeeded();
    };
    afterStart(source.start(), onStarted, this.fail);
  }

  get isOpen() {
    return !this.isCloseRequested && this.stream.state === 'readable';
  }

  get desiredSize() {
    const { state } = this.stream;
    if (state === 'readable') return this.highWaterMark - this.queue.totalSize;
    return state === 'closed' ? 0 : null;
  }

  get wantsChunk() {
    return this.#isStarted && this.isOpen && (this.queue.totalSize < this.highWaterMark || this.stream.hasWaitingRead);
  }

  pullIfNeeded() {
    if (!this.wantsChunk) return;
    if (this.#isPulling) {
      this.#mustPullAgain = true;
      return;
    }
    this.#isPulling = true;
    runAlgorithm(this.#source.pull, undefined, this.pullDone, this.fail);
  }

  pullDone = () => {
    this.#isPulling = false;
    if (!this.#mustPullAgain) return;
    this.#mustPullAgain = false;
    this.pullIfNeeded();
  };

  fail = (error) => {
    if (this.stream.state !== 'readable') return;
    this.discard();
    this.#source = null;
    this.stream.fail(error);
  };

  cancelSource(reason) {
    const { cancel } = this.#source;
    this.discard();
    this.#source = null;
    return cancel(reason);
  }

  /** Closes the stream if that was asked for and the queue has run out. Returns whether it did. */
  closeIfDrained() {
    if (!this.isCloseRequested || !this.queue.isEmpty || this.stream.state !== 'readable') return false;
    this.#source = null;
    this.stream.close();
    return true;
  }

  discard() {
    this.queue.clear();
  }

  readerReleased() {}
}

class DefaultControllerCore extends ControllerCore {
  #sizeOf;

  constructor(stream, { highWaterMark, size }) {
    super(stream, highWaterMark);
    this.#sizeOf = size;
  }

  get isBytes() {
    return false;
  }

  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.stream.hasWaitingRead) {
      this.stream.reader.requests.shift().onChunk(chunk);
    } else {
      try {
        this.queue.push(chunk, this.#sizeOf.call(undefined, chunk));
      } catch (error) {
        this.fail(error);
        throw error;
      }
    }
    this.pullIfNeeded();
  }

  close() {
    if (!this.isOpen) return;
    this.isCloseRequested = true;
    this.closeIfDrained();
  }

  serve(request) {
    if (this.queue.isEmpty) {
      this.stream.reader.requests.push(request);
      this.pullIfNeeded();
      return;
    }
    const chunk = this.queue.shift();
    if (!this.closeIfDrained()) this.pullIfNeeded();
    request.onChunk(chunk);
  }
}

/** A read request that settles a promise with an iterator result. */
class PromisedRead {
  #deferred = deferred();

  get promise() {
    return this.#deferred.promise;
  }

  onChunk(value) {
    this.#deferred.resolve({ done: false, value });
  }

  onClose(value) {
    this.#deferred.resolve({ done: true, value });
  }

  onError(error) {
    this.#deferred.reject(error);
  }
}

module.exports = { ControllerCore, DefaultControllerCore, PromisedRead, ReadableCore, ReaderCore };
