// Piping a readable stream into a writable one: https://streams.spec.whatwg.org/#readable-stream-pipe-to
// No promise is made for a chunk: the pipe is its own read request and its own write request.

const deferred = require('runtime/deferred');
const { onAbort } = require('runtime/event/on-abort');
const { checkDictionary } = require('runtime/interface');
const { later, nothing, stateError } = require('runtime/streams/common');
const { ReaderCore } = require('runtime/streams/readable-core');
const { writableCoreOf } = require('runtime/streams/writable');
const { WriterCore } = require('runtime/streams/writable-core');
const { validateAbortSignal } = require('runtime/validate');

class Pipe {
  #source;
  #destination;
  #reader;
  #writer;
  #outcome = deferred();
  #stopWatchingSignal = nothing;
  #isShuttingDown = false;
  #isAwaitingRoom = false;
  /** A chunk that has been read, boxed, until it is written. */
  #inHand = null;
  #unansweredWrites = 0;
  #onWritesAnswered = null;

  constructor(source, destination) {
    this.#source = source;
    this.#destination = destination;
    this.#reader = new ReaderCore(source);
    this.#writer = new WriterCore(destination);
    source.isDisturbed = true;
  }

  run({ preventAbort, preventCancel, preventClose, signal }) {
    const source = this.#source;
    const destination = this.#destination;
    const onSourceError = (error) => this.#shutDown({ error }, !preventAbort && (() => destination.abort(error)));
    const onDestinationError = (error) => this.#shutDown({ error }, !preventCancel && (() => source.cancel(error)));
    const onSourceClose = () => this.#shutDown(null, !preventClose && (() => this.#closeDestination()));
    const onSignal = () => {
      const error = signal.reason;
      const abort = () => !preventAbort && destination.state === 'writable' && destination.abort(error);
      const cancel = () => !preventCancel && source.state === 'readable' && source.cancel(error);
      this.#shutDown({ error }, () => Promise.all([abort(), cancel()]));
    };

    if (signal?.aborted) onSignal();
    else if (signal) this.#stopWatchingSignal = onAbort(signal, onSignal);
    this.#writer.onReady = () => this.#isAwaitingRoom && this.#pump();
    this.#pump();
    if (source.state === 'errored') onSourceError(source.storedError);
    else if (destination.state === 'errored') onDestinationError(destination.storedError);
    else if (source.state === 'closed') onSourceClose();
    else if (destination.isClosing || destination.state === 'closed') {
      onDestinationError(stateError('Destination WritableStream is closed'));
    }
    if (!this.#isShuttingDown) {
      this.#reader.closed.promise.then(onSourceClose, onSourceError);
      this.#writer.closed.promise.catch(onDestinationError);
    }
    return this.#outcome.promise;
  }

  #pump = () => {
    const destination = this.#destination;
    this.#isAwaitingRoom = destination.hasBackpressure;
    if (this.#isShuttingDown || this.#isAwaitingRoom || !destination.acceptsWrites) return;
    const { controller } = this.#source;
    if (controller.isBytes || controller.queue.isEmpty) {
      this.#reader.read(this);
      return;
    }
    // Queued chunks go over in one run, for as long as there is room.
    do {
      const chunk = controller.queue.shift();
      controller.closeIfDrained();
      this.#write(chunk);
    } while (
      !controller.queue.isEmpty &&
      !destination.hasBackpressure &&
      destination.acceptsWrites &&
      !this.#isShuttingDown
    );
    controller.pullIfNeeded();
    if (destination.hasBackpressure) this.#isAwaitingRoom = true;
    else later(this.#pump);
  };

  // The sink must not run inside the source's `enqueue`, so the write waits a microtask.
  onChunk(chunk) {
    this.#inHand = { chunk };
    later(this.#forward);
  }

  onClose() {}

  onError() {}

  #forward = () => {
    this.#writeChunkInHand();
    this.#pump();
  };

  #writeChunkInHand() {
    const box = this.#inHand;
    this.#inHand = null;
    if (box !== null) this.#write(box.chunk);
  }

  #write(chunk) {
    this.#unansweredWrites++;
    this.#destination.write(this.#writer, chunk, this);
  }

  resolve() {
    if (--this.#unansweredWrites === 0) this.#onWritesAnswered?.();
  }

  /** The error reaches the pipe through the destination's state. */
  reject() {
    this.resolve();
  }

  #closeDestination() {
    const destination = this.#destination;
    if (destination.isClosing || destination.state === 'closed') return Promise.resolve();
    return destination.state === 'errored' ? Promise.reject(destination.storedError) : destination.close();
  }

  /** Lets what was read be written, runs `action` if there is one, and settles. `failure` is `{ error }` or null. */
  #shutDown(failure, action) {
    if (this.#isShuttingDown) return;
    this.#isShuttingDown = true;
    const conclude = () => {
      if (action) {
        action().then(
          () => this.#finalize(failure),
          (error) => this.#finalize({ error }),
        );
      } else {
        const destination = this.#destination;
        this.#finalize(failure ?? (destination.state === 'errored' ? { error: destination.storedError } : null));
      }
    };
    if (!this.#destination.acceptsWrites) {
      conclude();
      return;
    }
    this.#writeChunkInHand();
    if (this.#unansweredWrites === 0) later(conclude);
    else this.#onWritesAnswered = () => later(conclude);
  }

  #finalize(failure) {
    this.#inHand = null;
    this.#writer.release();
    this.#reader.release();
    this.#stopWatchingSignal();
    if (failure) this.#outcome.reject(failure.error);
    else this.#outcome.resolve();
  }
}

/** `source` is a readable core; `writable` and `options` come from the program. */
function pipeTo(source, writable, options) {
  const destination = writableCoreOf(writable, 'transform.writable');
  checkDictionary(options, 'options');
  const { preventAbort, preventCancel, preventClose, signal } = options ?? {};
  validateAbortSignal(signal, 'options.signal');
  if (source.reader !== null) throw stateError('The ReadableStream is locked');
  if (destination.writer !== null) throw stateError('The WritableStream is locked');
  return new Pipe(source, destination).run({ preventAbort, preventCancel, preventClose, signal });
}

module.exports = { pipeTo };
