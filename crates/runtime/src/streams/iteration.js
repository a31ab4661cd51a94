// Readable streams to and from async iteration: https://streams.spec.whatwg.org/#rs-asynciterator

const { AsyncIteratorPrototype } = require('runtime/async-iterator');
const { WILL_REPORT, countChunk, isObject, nothing, stateError } = require('runtime/streams/common');
const { DefaultControllerCore, PromisedRead, ReadableCore, ReaderCore } = require('runtime/streams/readable-core');

class IteratorRead extends PromisedRead {
  #iteration;

  constructor(iteration) {
    super();
    this.#iteration = iteration;
  }

  onChunk(value) {
    this.#iteration.ongoing = null;
    super.onChunk(value);
  }

  onClose() {
    this.#finish();
    super.onClose();
  }

  onError(error) {
    this.#finish();
    super.onError(error);
  }

  #finish() {
    this.#iteration.ongoing = null;
    this.#iteration.reader.release();
  }
}

class StreamIterator {
  /** `ongoing` is the promise of the last call, while that is unanswered. The first call waits a microtask too. */
  #iteration;
  #preventCancel;

  constructor(stream, preventCancel) {
    this.#iteration = { reader: new ReaderCore(stream), ongoing: Promise.resolve() };
    this.#preventCancel = preventCancel;
  }

  next() {
    return this.#inTurn(this.#read);
  }

  return(value) {
    return this.#inTurn(() => this.#stop(value));
  }

  #inTurn(steps) {
    const iteration = this.#iteration;
    if (iteration.ongoing === null) return steps();
    iteration.ongoing = iteration.ongoing.then(steps, steps);
    return iteration.ongoing;
  }

  #read = () => {
    const iteration = this.#iteration;
    if (iteration.reader.stream === null) return Promise.resolve({ done: true, value: undefined });
    const request = new IteratorRead(iteration);
    iteration.ongoing ??= request.promise;
    iteration.reader.read(request);
    return request.promise;
  };

  async #stop(value) {
    const { reader } = this.#iteration;
    if (reader.stream === null) return { done: true, value };
    const canceled = this.#preventCancel ? null : reader.stream.cancel(value);
    if (reader.stream !== null) reader.release();
    if (canceled) await canceled;
    return { done: true, value };
  }
}
Object.setPrototypeOf(StreamIterator.prototype, AsyncIteratorPrototype);

function checkResult(result, method) {
  if (isObject(result)) return result;
  throw stateError(`The promise returned by the iterator.${method}() method must fulfill with an object`);
}

function openIterator(iterable) {
  const open = iterable?.[Symbol.asyncIterator] ?? iterable?.[Symbol.iterator];
  if (typeof open !== 'function') {
    const { inspect } = require('runtime/inspect');
    throw require('runtime/errors').codedError(
      TypeError,
      'ERR_ARG_NOT_ITERABLE',
      `${inspect(iterable)} must be iterable`,
    );
  }
  const iterator = open.call(iterable);
  if (!isObject(iterator)) throw stateError('The iterator method must return an object');
  return iterator;
}

function coreFromIterable(iterable) {
  const iterator = openIterator(iterable);
  const { next } = iterator;
  const controller = new DefaultControllerCore(new ReadableCore(), { highWaterMark: 0, size: countChunk });

  async function advance() {
    try {
      const result = checkResult(await next.call(iterator), 'next');
      if (result.done) {
        controller.close();
      } else {
        const { value } = result;
        controller.enqueue(isObject(value) ? await value : value);
      }
      controller.pullDone();
    } catch (error) {
      controller.fail(error);
    }
  }

  controller.start({
    start: nothing,
    pull() {
      advance();
      return WILL_REPORT;
    },
    async cancel(reason) {
      const stop = iterator.return;
      if (stop !== undefined && stop !== null) checkResult(await stop.call(iterator, reason), 'return');
    },
  });
  return controller.stream;
}

module.exports = { coreFromIterable, iterate: (stream, preventCancel) => new StreamIterator(stream, preventCancel) };
