// The state of a writable stream and of its lock: https://streams.spec.whatwg.org/#ws-model
//
// A write request is an object with `resolve()` and `reject(error)`. A sink is an object with `start()`,
// `write(chunk)`, and `close()` and `abort(reason)`, which return promises.

const deferred = require('runtime/deferred');
const common = require('runtime/streams/common');

const { LazyPromise, SizedQueue, afterStart, countChunk, runAlgorithm, stateError } = common;

const releasedError = common.sharedStateError('Writer has been released');

class WritableCore {
  /** 'writable', 'erroring', 'errored' or 'closed'. */
  state = 'writable';
  storedError = undefined;
  writer = null;
  hasBackpressure;
  closed = new LazyPromise();

  #sink = null;
  #highWaterMark;
  #sizeOf;
  #isStarted = false;
  /** Chunks and their requests, in step. The first stays in both while the sink has it. */
  #queue = new SizedQueue();
  #requests = [];
  /** The sink has a write or the close, and has not answered. */
  #isSinkBusy = false;
  #closeRequest = null;
  #abortRequest = null;
  #abortController = null;

  constructor({ highWaterMark, size }) {
    this.#highWaterMark = highWaterMark;
    this.#sizeOf = size;
    this.hasBackpressure = highWaterMark <= 0;
  }

  start(sink) {
    this.#sink = sink;
    const onStarted = () => {
      this.#isStarted = true;
      this.#advance();
    };
    afterStart(sink.start(), onStarted, (error) => {
      this.#isStarted = true;
      this.#sinkFailed(error);
    });
  }

  get abortController() {
    this.#abortController ??= new (require('runtime/event/abort').AbortController)();
    return this.#abortController;
  }

  get isClosing() {
    return this.#closeRequest !== null;
  }

  get acceptsWrites() {
    return this.state === 'writable' && !this.isClosing;
  }

  get #isOver() {
    return this.state === 'closed' || this.state === 'errored';
  }

  get desiredSize() {
    if (this.state === 'writable') return this.#highWaterMark - this.#queue.totalSize;
    return this.state === 'closed' ? 0 : null;
  }

  write(writer, chunk, request) {
    const size = this.#measure(chunk);
    if (writer !== this.writer) {
      request.reject(stateError('Mismatched WritableStreams'));
    } else if (!this.acceptsWrites) {
      const isClosed = this.state === 'closed' || (this.isClosing && this.state !== 'errored');
      request.reject(isClosed ? stateError('WritableStream is closed') : this.storedError);
    } else {
      this.#requests.push(request);
      this.#enqueue(chunk, size);
    }
  }

  #measure(chunk) {
    try {
      return this.#sizeOf.call(undefined, chunk);
    } catch (error) {
      this.fail(error);
      return 1;
    }
  }

  #enqueue(chunk, size) {
    try {
      this.#queue.push(chunk, size);
    } catch (error) {
      this.fail(error);
      return;
    }
    this.#updateBackpressure();
    this.#advance();
  }

  close() {
    if (this.#isOver) return Promise.reject(stateError('WritableStream is closed'));
    this.#closeRequest = deferred();
    const { promise } = this.#closeRequest;
    if (this.state === 'writable') this.writer?.ready.resolve();
    this.#advance();
    return promise;
  }

  abort(reason) {
    if (!this.#isOver) this.abortController.abort(reason);
    // The signal's listeners may have ended the stream.
    if (this.#isOver) return Promise.resolve();
    if (this.#abortRequest !== null) return this.#abortRequest.promise;
    const request = { ...deferred(), reason, cameTooLate: this.state === 'erroring' };
    this.#abortRequest = request;
    this.fail(reason);
    return request.promise;
  }

  /** Starts to error the stream, which is complete once the sink is idle. */
  fail(error) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.storedError = error;
    this.#sizeOf = countChunk;
    this.writer?.ready.reject(error);
    this.#advance();
  }

  #updateBackpressure() {
    const hasBackpressure = this.#queue.totalSize >= this.#highWaterMark;
    if (hasBackpressure === this.hasBackpressure || !this.acceptsWrites) return;
    this.hasBackpressure = hasBackpressure;
    if (hasBackpressure) this.writer?.ready.reset();
    else this.writer?.becomeReady();
  }

  /** Gives an idle sink its next job. */
  #advance() {
    if (!this.#isStarted || this.#isSinkBusy || this.#isOver) return;
    if (this.state === 'erroring') {
      this.#finishErroring();
    } else if (!this.#queue.isEmpty) {
      this.#isSinkBusy = true;
      runAlgorithm(this.#sink.write, this.#queue.first, this.writeDone, this.writeFailed);
    } else if (this.isClosing) {
      this.#isSinkBusy = true;
      this.#dropSink().close().then(this.#closeDone, this.#closeFailed);
    }
  }

  #dropSink() {
    const sink = this.#sink;
    this.#sink = null;
    this.#sizeOf = countChunk;
    return sink;
  }

  writeDone = () => {
    this.#isSinkBusy = false;
    this.#queue.shift();
    this.#requests.shift().resolve();
    this.#updateBackpressure();
    this.#advance();
  };

  writeFailed = (error) => {
    this.#requests.shift().reject(error);
    this.#sinkFailed(error);
  };

  #closeDone = () => {
    this.#closeRequest.resolve();
    this.#abortRequest?.resolve();
    this.#closeRequest = null;
    this.#abortRequest = null;
    this.storedError = undefined;
    this.state = 'closed';
    this.writer?.closed.resolve();
    this.closed.resolve();
  };

  #closeFailed = (error) => {
    this.#closeRequest.reject(error);
    this.#abortRequest?.reject(error);
    this.#closeRequest = null;
    this.#abortRequest = null;
    this.#sinkFailed(error);
  };

  #sinkFailed(error) {
    this.#isSinkBusy = false;
    this.fail(error);
    this.#advance();
  }

  #finishErroring() {
    const abort = this.#abortRequest;
    const sink = this.#dropSink();
    this.state = 'errored';
    this.#abortRequest = null;
    this.#queue.clear();
    while (this.#requests.length > 0) this.#requests.shift().reject(this.storedError);
    const concludeWith = (settle) => (outcome) => {
      settle?.(outcome);
      this.#announceError();
    };
    if (abort === null || abort.cameTooLate) concludeWith(abort?.reject)(this.storedError);
    else
      sink.abort(abort.reason).then(
        concludeWith(() => abort.resolve()),
        concludeWith(abort.reject),
      );
  }

  #announceError() {
    this.#closeRequest?.reject(this.storedError);
    this.#closeRequest = null;
    this.closed.reject(this.storedError);
    if (this.writer?.closed.isPending) this.writer.closed.reject(this.storedError);
  }
}

class WriterCore {
  ready = new LazyPromise();
  closed = new LazyPromise();
  /** Lets a built-in writer hear that back-pressure has lifted without making the `ready` promise. */
  onReady = null;

  /** Locks `stream`. */
  constructor(stream) {
    if (stream.writer !== null) throw stateError('WritableStream is locked');
    this.stream = stream;
    stream.writer = this;
    const { state } = stream;
    if (state === 'erroring' || state === 'errored') this.ready.reject(stream.storedError);
    else if (!stream.acceptsWrites || !stream.hasBackpressure) this.ready.resolve();
    if (state === 'errored') this.closed.reject(stream.storedError);
    if (state === 'closed') this.closed.resolve();
  }

  becomeReady() {
    this.ready.resolve();
    this.onReady?.();
  }

  release() {
    this.ready.reject(releasedError());
    this.closed.reject(releasedError());
    this.stream.writer = null;
    this.stream = null;
  }
}

module.exports = { WritableCore, WriterCore };
