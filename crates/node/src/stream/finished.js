// stream.finished: one callback for when a stream has ended, failed or closed too early.

const status = require('node/stream/status');
const { getContext, setContext } = require('runtime/context');
const { abortErrorOf, onAbort } = require('runtime/event/on-abort');
const { validateAbortSignal, validateFunction, validateObject } = require('runtime/validate');

const errors = () => require('node/stream/errors');

function ignore() {}

/** Watches a stream and calls back at most once, in the async context in which it was made. */
class Watch {
  #stream;
  #callback;
  #context = getContext();
  #listeners = [];
  #stopWatchingSignal = ignore;
  /** Which sides were asked about, and whether each is through. */
  #wantsReadable;
  #wantsWritable;
  #readableDone = false;
  #writableDone = false;
  /** If the stream is sure to emit 'close', that is the moment to report. */
  #waitsForClose = false;

  constructor(stream, callback) {
    this.#stream = stream;
    this.#callback = callback;
  }

  #report = (error) => {
    const callback = this.#callback;
    this.#callback = ignore;
    this.#stopWatchingSignal();
    const outer = getContext();
    setContext(this.#context);
    try {
      if (error === undefined) callback.call(this.#stream);
      else callback.call(this.#stream, error);
    } finally {
      setContext(outer);
    }
  };

  cancel = () => {
    this.#callback = ignore;
    this.#stopWatchingSignal();
    this.#unlisten();
  };

  #listen(type, listener, emitter = this.#stream) {
    this.#listeners.push({ emitter, type, listener });
    emitter.on(type, listener);
  }

  #unlisten() {
    for (const { emitter, type, listener } of this.#listeners.splice(0)) emitter.removeListener(type, listener);
  }

  #watchSignal(signal) {
    if (signal.aborted) {
      process.nextTick(this.#report, abortErrorOf(signal));
      return;
    }
    this.#stopWatchingSignal = onAbort(signal, () => {
      this.#unlisten();
      this.#report(abortErrorOf(signal));
    });
  }

  startOnWebStream({ signal }) {
    if (signal) this.#watchSignal(signal);
    const settle = (error) => process.nextTick(this.#report, error);
    this.#stream[Symbol.for('nodejs.webstream.isClosedPromise')].promise.then(settle, settle);
  }

  /** With `reportsAtOnce`, a stream that is already over is reported before this returns. */
  start(options, reportsAtOnce) {
    const stream = this.#stream;
    const hasReadable = status.hasReadableSide(stream);
    const hasWritable = status.hasWritableSide(stream);
    this.#wantsReadable = options.readable ?? hasReadable;
    this.#wantsWritable = options.writable ?? hasWritable;
    this.#readableDone = status.isReadToEnd(stream);
    this.#writableDone = status.isWrittenToEnd(stream);
    this.#waitsForClose =
      status.willEmitClose(stream) && this.#wantsReadable === hasReadable && this.#wantsWritable === hasWritable;

    const isClosed = status.isClosed(stream);
    if (isClosed || this.#isAlreadyOver()) {
      if (options.error !== false) this.#listen('error', ignore);
      const error = isClosed ? this.#errorAtClose() : (status.errorOf(stream) ?? undefined);
      if (reportsAtOnce) this.#report(error);
      else process.nextTick(this.#report, error);
      return;
    }
    if (!options.signal?.aborted) this.#listenForOutcome(options);
    if (options.signal) this.#watchSignal(options.signal);
  }

  #isAlreadyOver() {
    const stream = this.#stream;
    const { _readableState: reading, _writableState: writing } = stream;
    if (writing?.errorEmitted || reading?.errorEmitted) return !this.#waitsForClose;
    if (!this.#wantsReadable && (!this.#waitsForClose || status.isReadable(stream))) {
      if ((this.#writableDone || status.isWritable(stream) === false) && !writing?.pendingcb) return true;
    }
    if (!this.#wantsWritable && (!this.#waitsForClose || status.isWritable(stream))) {
      if (this.#readableDone || status.isReadable(stream) === false) return true;
    }
    return Boolean(reading && stream.req && stream.aborted);
  }

  #listenForOutcome(options) {
    const stream = this.#stream;
    const onClose = () => this.#report(this.#errorAtClose());
    const onEnd = () => {
      this.#readableDone = true;
      this.#sideDone(stream.writable, this.#wantsWritable, this.#writableDone);
    };
    const onFinish = () => {
      this.#writableDone = true;
      this.#sideDone(stream.readable, this.#wantsReadable, this.#readableDone);
    };

    if (status.isClientRequest(stream)) {
      this.#listen('complete', onFinish);
      if (!this.#waitsForClose) this.#listen('abort', onClose);
      // The `request` package wraps the real request, and may make it later.
      const watchInner = () => this.#listen('finish', onFinish, stream.req);
      if (stream.req) watchInner();
      else this.#listen('request', watchInner);
    } else if (this.#wantsWritable && !stream._writableState) {
      const onLegacyEnd = () => stream.writable || onFinish();
      this.#listen('end', onLegacyEnd);
      this.#listen('close', onLegacyEnd);
    }
    if (!this.#waitsForClose && typeof stream.aborted === 'boolean') this.#listen('aborted', onClose);
    this.#listen('end', onEnd);
    this.#listen('finish', onFinish);
    if (options.error !== false) this.#listen('error', this.#report);
    this.#listen('close', onClose);
  }

  #sideDone(otherIsOpen, otherIsWanted, otherIsDone) {
    // A stream that marks itself destroyed by hand may never close.
    if (this.#stream.destroyed) this.#waitsForClose = false;
    if (this.#waitsForClose && (otherIsWanted || !otherIsOpen)) return;
    if (!otherIsWanted || otherIsDone) this.#report();
  }

  #errorAtClose() {
    const stream = this.#stream;
    const error = status.errorOf(stream);
    if (error) return error;
    const canBeRead = status.hasReadableSide(stream) && stream.pause && stream.resume;
    const readCutShort = this.#wantsReadable && !this.#readableDone && canBeRead && !status.isReadToEnd(stream);
    const writeCutShort = this.#wantsWritable && !this.#writableDone && !status.isWrittenToEnd(stream);
    return readCutShort || writeCutShort ? errors().prematureClose() : undefined;
  }
}

/** Returns a function that removes the listeners, which otherwise stay so as to swallow late errors. */
function watch(stream, options, callback, reportsAtOnce = false) {
  const watcher = new Watch(stream, callback);
  if (status.isNodeStream(stream)) watcher.start(options, reportsAtOnce);
  else if (status.isWebReadable(stream) || status.isWebWritable(stream)) watcher.startOnWebStream(options);
  else throw errors().notAStream(stream);
  return watcher.cancel;
}

function finished(stream, options, callback) {
  if (arguments.length === 2) return finished(stream, undefined, options);
  options ??= {};
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  return watch(stream, options, callback);
}

module.exports = { finished, watch };
