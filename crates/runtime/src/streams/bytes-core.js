// The controller of a byte stream: https://streams.spec.whatwg.org/#rbs-controller-class
//
// The queue holds Uint8Arrays. A buffer is transferred whenever it changes hands, so only one party can write to it.

const { rangeError, stateError } = require('runtime/streams/common');
const { ControllerCore } = require('runtime/streams/readable-core');

const { classOf } = native('introspect');

const VIEW_TYPES = {
  BigInt64Array,
  BigUint64Array,
  DataView,
  Float16Array,
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
};

/** A reader's buffer that is being filled: the specification's pull-into descriptor. */
class Fill {
  filled = 0;
  /** Its reader has let go. What is written to it then goes to the queue. */
  isOrphaned = false;

  constructor(view, minimumElements) {
    this.View = VIEW_TYPES[classOf(view)];
    /** A subclass such as Buffer gets an instance of itself back. */
    this.prototype = Object.getPrototypeOf(view);
    this.elementSize = this.View.BYTES_PER_ELEMENT ?? 1;
    this.minimum = minimumElements * this.elementSize;
    this.offset = view.byteOffset;
    this.length = view.byteLength;
    this.bufferLength = view.buffer.byteLength;
    this.buffer = view.buffer.transferToFixedLength();
  }

  get emptyPart() {
    return new Uint8Array(this.buffer, this.offset + this.filled, this.length - this.filled);
  }

  /** Removes the last `count` filled bytes and returns a copy of them. */
  takeBack(count) {
    this.filled -= count;
    return new Uint8Array(this.buffer, this.offset + this.filled, count).slice();
  }

  result() {
    const view = new this.View(this.buffer.transferToFixedLength(), this.offset, this.filled / this.elementSize);
    return Object.setPrototypeOf(view, this.prototype);
  }
}

class ByteControllerCore extends ControllerCore {
  fills = [];
  /** What the source has been given to write into, `{ view }`, or null. Its view is null once it is withdrawn. */
  #offer = null;
  #autoAllocateSize;
  /** How much of the queue's first chunk has been copied out. The queue's total counts only the rest. */
  #consumed = 0;

  constructor(stream, highWaterMark, autoAllocateSize = undefined) {
    super(stream, highWaterMark);
    this.#autoAllocateSize = autoAllocateSize;
  }

  get isBytes() {
    return true;
  }

  get offer() {
    if (this.#offer === null && this.fills.length > 0) this.#offer = { view: this.fills[0].emptyPart };
    return this.#offer;
  }

  #withdrawOffer() {
    if (this.#offer !== null) this.#offer.view = null;
    this.#offer = null;
  }

  discard() {
    this.#withdrawOffer();
    this.fills = [];
    this.#consumed = 0;
    super.discard();
  }

  readerReleased() {
    if (this.fills.length === 0) return;
    this.fills.length = 1;
    this.fills[0].isOrphaned = true;
  }

  close() {
    if (!this.isOpen) return;
    const fill = this.fills[0];
    if (this.queue.isEmpty && fill && fill.filled % fill.elementSize !== 0) {
      const error = stateError('Partial read');
      this.fail(error);
      throw error;
    }
    this.isCloseRequested = true;
    this.closeIfDrained();
  }

  enqueue(view) {
    if (!this.isOpen) return;
    const { byteOffset, byteLength } = view;
    const chunk = new Uint8Array(view.buffer.transferToFixedLength(), byteOffset, byteLength);
    const fill = this.fills[0];
    if (fill) {
      if (fill.buffer.detached) throw stateError('Destination ArrayBuffer is detached');
      this.#withdrawOffer();
      fill.buffer = fill.buffer.transferToFixedLength();
      if (fill.isOrphaned) this.#salvageOrphan();
    }
    this.#store(chunk);
    this.#serveFromQueue([]);
    this.pullIfNeeded();
  }

  #store(chunk) {
    if (chunk.length === 0) return;
    this.queue.push(chunk, 0);
    this.queue.totalSize += chunk.length;
  }

  /** Removes at most `limit` bytes of the first queued chunk. */
  #take(limit = Infinity) {
    const { first } = this.queue;
    const start = this.#consumed;
    const end = Math.min(first.length, start + limit);
    this.queue.totalSize -= end - start;
    this.#consumed = end === first.length ? 0 : end;
    if (this.#consumed === 0) this.queue.shift();
    return end - start === first.length ? first : first.subarray(start, end);
  }

  #salvageOrphan() {
    const fill = this.fills.shift();
    this.#store(fill.takeBack(fill.filled));
  }

  /** Answers waiting reads from the queue, after those in `completed`, whose buffers are full enough already. */
  #serveFromQueue(completed) {
    const { reader } = this.stream;
    if (reader === null) return;
    while (reader.isByob && this.fills.length > 0 && this.#fillFromQueue(this.fills[0])) {
      completed.push(this.fills.shift());
    }
    for (const fill of completed) reader.requests.shift()?.onChunk(fill.result());
    while (!reader.isByob && reader.requests.length > 0 && !this.queue.isEmpty) {
      // The buffer that was allocated for this read is not needed after all.
      this.#withdrawOffer();
      this.fills.shift();
      reader.requests.shift().onChunk(this.#take());
    }
  }

  /** Returns whether `fill` can be handed to its reader. */
  #fillFromQueue(fill) {
    const reachable = Math.min(fill.length, fill.filled + this.queue.totalSize);
    const aligned = reachable - (reachable % fill.elementSize);
    const isEnough = aligned >= fill.minimum;
    const goal = isEnough ? aligned : reachable;
    while (fill.filled < goal) {
      const piece = this.#take(goal - fill.filled);
      fill.emptyPart.set(piece);
      fill.filled += piece.length;
    }
    return isEnough;
  }

  #afterTaking() {
    if (!this.closeIfDrained()) this.pullIfNeeded();
  }

  serve(request) {
    if (!this.queue.isEmpty) {
      const chunk = this.#take();
      this.#afterTaking();
      request.onChunk(chunk);
      return;
    }
    try {
      if (this.#autoAllocateSize !== undefined) this.fills.push(new Fill(new Uint8Array(this.#autoAllocateSize), 1));
    } catch (error) {
      request.onError(error);
      return;
    }
    this.stream.reader.requests.push(request);
    this.pullIfNeeded();
  }

  serveInto(view, minimumElements, request) {
    let fill;
    try {
      fill = new Fill(view, minimumElements);
    } catch (error) {
      request.onError(error);
      return;
    }
    const isFirst = this.fills.length === 0;
    if (isFirst && this.stream.state === 'closed') {
      request.onClose(fill.result());
    } else if (isFirst && this.#fillFromQueue(fill)) {
      this.#afterTaking();
      request.onChunk(fill.result());
    } else if (isFirst && this.isCloseRequested) {
      const error = stateError('ReadableStream closed');
      this.fail(error);
      request.onError(error);
    } else {
      this.fills.push(fill);
      this.stream.reader.requests.push(request);
      if (isFirst) this.pullIfNeeded();
    }
  }

  /** The source has written `count` bytes into the offered view. */
  respond(count) {
    const fill = this.fills[0];
    if ((this.stream.state === 'closed') !== (count === 0)) {
      throw require('runtime/errors').invalidArgValue('bytesWritten', count);
    }
    if (fill.filled + count > fill.length) throw rangeError('bytesWritten', count);
    this.#acceptResponse(fill.buffer, count);
  }

  respondWithView(view) {
    const fill = this.fills[0];
    const isClosed = this.stream.state === 'closed';
    if (isClosed !== (view.byteLength === 0)) throw stateError(`View is ${isClosed ? 'not ' : ''}zero-length`);
    const isSameRegion = view.byteOffset === fill.offset + fill.filled && view.buffer.byteLength === fill.bufferLength;
    if (!isSameRegion || fill.filled + view.byteLength > fill.length) throw rangeError('view', view);
    this.#acceptResponse(view.buffer, view.byteLength);
  }

  #acceptResponse(buffer, count) {
    const fill = this.fills[0];
    fill.buffer = buffer.transferToFixedLength();
    fill.filled += count;
    this.#withdrawOffer();
    if (this.stream.state === 'closed') {
      this.#returnBuffers();
    } else if (fill.isOrphaned) {
      this.#salvageOrphan();
      this.#serveFromQueue([]);
    } else if (fill.filled >= fill.minimum) {
      this.fills.shift();
      this.#store(fill.takeBack(fill.filled % fill.elementSize));
      this.#serveFromQueue([fill]);
    }
    this.pullIfNeeded();
  }

  /** The stream has closed, so BYOB reads get their buffers back with whatever is in them. */
  #returnBuffers() {
    if (this.fills[0].isOrphaned) this.fills.shift();
    const { reader } = this.stream;
    if (!reader?.isByob) return;
    for (const fill of this.fills.splice(0, reader.requests.length)) reader.requests.shift()?.onClose(fill.result());
  }
}

module.exports = { ByteControllerCore };
