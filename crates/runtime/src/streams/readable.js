// ReadableStream, its default reader and its default controller: https://streams.spec.whatwg.org/#rs-class

const { checkDictionary, createSlot, defineInterface, promising, refuseConstruction } = require('runtime/interface');
const { interop, methodOf, promiseFrom, rangeError, stateError, strategyFrom } = require('runtime/streams/common');
const { DefaultControllerCore, PromisedRead, ReadableCore, ReaderCore } = require('runtime/streams/readable-core');

const { markHandled } = native('introspect');

const errors = () => require('runtime/errors');

const readableSlot = createSlot('ReadableStream');
const readerSlot = createSlot('ReadableStreamDefaultReader');
const controllerSlot = createSlot('ReadableStreamDefaultController');

/** The core of an argument that must be a ReadableStream. */
function readableCoreOf(value, name) {
  const core = readableSlot.peek(value);
  if (core === undefined) throw errors().invalidArgType(name, 'ReadableStream', value);
  return core;
}

/** Makes the controller that `source` asks for. Returns its public face. */
function attachController(stream, source, strategy) {
  const { type } = source;
  if (type === undefined) {
    const controller = new DefaultControllerCore(stream, strategyFrom(strategy, 1));
    return controllerSlot.fill(Object.create(ReadableStreamDefaultController.prototype), controller);
  }
  if (`${type}` !== 'bytes') throw errors().invalidArgValue('source.type', type);
  if (strategy?.size !== undefined) throw rangeError('strategy.size', strategy.size);
  const { highWaterMark } = strategyFrom(strategy, 0);
  return require('runtime/streams/bytes').attachByteController(stream, highWaterMark, source.autoAllocateChunkSize);
}

class ReadableStream {
  constructor(source = {}, strategy = undefined) {
    if (source === null) throw errors().invalidArgType('source', 'Object', source);
    checkDictionary(source, 'source');
    checkDictionary(strategy, 'strategy');
    const cancel = methodOf(source, 'cancel', 'source');
    const pull = methodOf(source, 'pull', 'source');
    const start = methodOf(source, 'start', 'source');
    const stream = new ReadableCore();
    readableSlot.fill(this, stream);
    const controller = attachController(stream, source, strategy);
    stream.controller.start({
      start: () => start(controller),
      pull: () => pull(controller),
      cancel: (reason) => promiseFrom(cancel, reason),
    });
  }

  static from(iterable) {
    return wrapReadable(require('runtime/streams/iteration').coreFromIterable(iterable));
  }

  get locked() {
    return readableSlot.of(this).reader !== null;
  }

  cancel(reason = undefined) {
    return promising(() => {
      const stream = readableSlot.of(this);
      if (stream.reader !== null) throw stateError('ReadableStream is locked');
      return stream.cancel(reason);
    });
  }

  getReader(options = undefined) {
    readableSlot.of(this);
    checkDictionary(options, 'options');
    const mode = options?.mode;
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${mode}` !== 'byob') throw errors().invalidArgValue('options.mode', mode);
    const { ReadableStreamBYOBReader } = require('runtime/streams/bytes');
    return new ReadableStreamBYOBReader(this);
  }

  pipeThrough(transform, options = undefined) {
    const stream = readableSlot.of(this);
    const readable = transform?.readable;
    readableCoreOf(readable, 'transform.readable');
    markHandled(require('runtime/streams/pipe').pipeTo(stream, transform.writable, options));
    return readable;
  }

  pipeTo(destination, options = undefined) {
    return promising(() => require('runtime/streams/pipe').pipeTo(readableSlot.of(this), destination, options));
  }

  tee() {
    return require('runtime/streams/tee').tee(readableSlot.of(this)).map(wrapReadable);
  }

  values(options = undefined) {
    const stream = readableSlot.of(this);
    checkDictionary(options, 'options');
    return require('runtime/streams/iteration').iterate(stream, Boolean(options?.preventCancel));
  }

  get [interop.disturbed]() {
    return readableSlot.of(this).isDisturbed;
  }

  get [interop.errored]() {
    return readableSlot.of(this).state === 'errored';
  }

  get [interop.readable]() {
    return readableSlot.of(this).state === 'readable';
  }

  get [interop.closed]() {
    return readableSlot.of(this).closed;
  }

  [interop.fail](error) {
    readableSlot.of(this).controller.fail(error);
  }
}
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});
defineInterface(ReadableStream, (stream) => {
  const { reader, state, controller } = readableSlot.of(stream);
  return { locked: reader !== null, state, supportsBYOB: controller.isBytes };
});

/** The public stream for a core that a built-in has set up. */
const wrapReadable = (core) => readableSlot.fill(Object.create(ReadableStream.prototype), core);

function attached(reader) {
  if (reader.stream === null) throw stateError('The reader is not attached to a stream');
  return reader;
}

/** Completes a reader class with the members that both kinds have. */
function defineReader(Reader, slot) {
  const members = {
    releaseLock() {
      const reader = slot.of(this);
      if (reader.stream !== null) reader.release();
    },
    get closed() {
      return promising(() => slot.of(this).closed.promise);
    },
    cancel(reason = undefined) {
      return promising(() => attached(slot.of(this)).stream.cancel(reason));
    },
  };
  Object.defineProperties(Reader.prototype, Object.getOwnPropertyDescriptors(members));
  defineInterface(Reader, (reader) => {
    const { stream, isByob, requests, closed } = slot.of(reader);
    const requestsName = isByob ? 'readIntoRequests' : 'readRequests';
    return {
      stream: stream ? wrapReadable(stream) : undefined,
      [requestsName]: requests.length,
      close: closed.promise,
    };
  });
}

class ReadableStreamDefaultReader {
  constructor(stream) {
    readerSlot.fill(this, new ReaderCore(readableCoreOf(stream, 'stream')));
  }

  read() {
    const request = new PromisedRead();
    try {
      attached(readerSlot.of(this)).read(request);
    } catch (error) {
      request.onError(error);
    }
    return request.promise;
  }
}
defineReader(ReadableStreamDefaultReader, readerSlot);

function stillOpen(controller) {
  if (!controller.isOpen) throw stateError('Controller is already closed');
  return controller;
}

class ReadableStreamDefaultController {
  constructor() {
    refuseConstruction();
  }

  get desiredSize() {
    return controllerSlot.of(this).desiredSize;
  }

  close() {
    stillOpen(controllerSlot.of(this)).close();
  }

  enqueue(chunk = undefined) {
    stillOpen(controllerSlot.of(this)).enqueue(chunk);
  }

  error(error = undefined) {
    controllerSlot.of(this).fail(error);
  }
}
defineInterface(ReadableStreamDefaultController, () => ({}));

module.exports = {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  attached,
  defineReader,
  isReadableStream: (value) => readableSlot.peek(value) !== undefined,
  readableCoreOf,
  wrapReadable,
};
