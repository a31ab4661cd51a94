// WritableStream, its writer and its controller: https://streams.spec.whatwg.org/#ws-class

const { checkDictionary, createSlot, defineInterface, promising, refuseConstruction } = require('runtime/interface');
const { interop, methodOf, promiseFrom, rangeError, stateError, strategyFrom } = require('runtime/streams/common');
const { WritableCore, WriterCore } = require('runtime/streams/writable-core');

const errors = () => require('runtime/errors');

const writableSlot = createSlot('WritableStream');
const writerSlot = createSlot('WritableStreamDefaultWriter');
const controllerSlot = createSlot('WritableStreamDefaultController');

/** The core of an argument that must be a WritableStream. */
function writableCoreOf(value, name) {
  const core = writableSlot.peek(value);
  if (core === undefined) throw errors().invalidArgType(name, 'WritableStream', value);
  return core;
}

function unlocked(stream) {
  if (stream.writer !== null) throw stateError('WritableStream is locked');
  return stream;
}

function closeOnce(stream, complaint) {
  if (stream.isClosing) throw stateError(complaint);
  return stream.close();
}

class WritableStream {
  constructor(sink = {}, strategy = undefined) {
    if (sink === null) throw errors().invalidArgType('sink', 'Object', sink);
    checkDictionary(sink, 'sink');
    checkDictionary(strategy, 'strategy');
    if (sink.type !== undefined) throw rangeError('type', sink.type);
    const stream = new WritableCore(strategyFrom(strategy, 1));
    const abort = methodOf(sink, 'abort', 'sink');
    const close = methodOf(sink, 'close', 'sink');
    const start = methodOf(sink, 'start', 'sink');
    const write = methodOf(sink, 'write', 'sink');
    const controller = controllerSlot.fill(Object.create(WritableStreamDefaultController.prototype), stream);
    writableSlot.fill(this, stream);
    stream.start({
      start: () => start(controller),
      write: (chunk) => write(chunk, controller),
      close: () => promiseFrom(close),
      abort: (reason) => promiseFrom(abort, reason),
    });
  }

  get locked() {
    return writableSlot.of(this).writer !== null;
  }

  abort(reason = undefined) {
    return promising(() => unlocked(writableSlot.of(this)).abort(reason));
  }

  close() {
    return promising(() => closeOnce(unlocked(writableSlot.of(this)), 'Failure closing WritableStream'));
  }

  getWriter() {
    writableSlot.of(this);
    return new WritableStreamDefaultWriter(this);
  }

  get [interop.errored]() {
    return writableSlot.of(this).state === 'errored';
  }

  get [interop.writable]() {
    return writableSlot.of(this).state === 'writable';
  }

  get [interop.closed]() {
    return writableSlot.of(this).closed;
  }

  [interop.fail](error) {
    writableSlot.of(this).fail(error);
  }
}
defineInterface(WritableStream, (stream) => ({ locked: stream.locked, state: writableSlot.of(stream).state }));

/** The public stream for a core that a built-in has set up. */
const wrapWritable = (core) => writableSlot.fill(Object.create(WritableStream.prototype), core);

function streamOf(writer) {
  const { stream } = writerSlot.of(writer);
  if (stream === null) throw stateError('Writer is not bound to a WritableStream');
  return stream;
}

class WritableStreamDefaultWriter {
  constructor(stream) {
    writerSlot.fill(this, new WriterCore(writableCoreOf(stream, 'stream')));
  }

  get closed() {
    return promising(() => writerSlot.of(this).closed.promise);
  }

  get desiredSize() {
    return streamOf(this).desiredSize;
  }

  get ready() {
    return promising(() => writerSlot.of(this).ready.promise);
  }

  abort(reason = undefined) {
    return promising(() => streamOf(this).abort(reason));
  }

  close() {
    return promising(() => closeOnce(streamOf(this), 'Failure to close WritableStream'));
  }

  releaseLock() {
    const writer = writerSlot.of(this);
    if (writer.stream !== null) writer.release();
  }

  write(chunk = undefined) {
    return new Promise((resolve, reject) => {
      const stream = streamOf(this);
      stream.write(stream.writer, chunk, { resolve, reject });
    });
  }
}
defineInterface(WritableStreamDefaultWriter, (writer) => {
  const { stream, closed, ready } = writerSlot.of(writer);
  const shown = stream ? wrapWritable(stream) : undefined;
  return { stream: shown, close: closed.promise, ready: ready.promise, desiredSize: stream?.desiredSize };
});

class WritableStreamDefaultController {
  constructor() {
    refuseConstruction();
  }

  get signal() {
    return controllerSlot.of(this).abortController.signal;
  }

  error(error = undefined) {
    controllerSlot.of(this).fail(error);
  }
}
defineInterface(WritableStreamDefaultController, (controller) => ({
  stream: wrapWritable(controllerSlot.of(controller)),
}));

module.exports = {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
  wrapWritable,
  writableCoreOf,
};
