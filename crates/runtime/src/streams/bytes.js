// The public classes of byte streams: their controller, its requests and the "bring your own buffer" reader.

const { invalidArgValue, outOfRange } = require('runtime/errors');
const { checkDictionary, createSlot, defineInterface, refuseConstruction } = require('runtime/interface');
const { ByteControllerCore } = require('runtime/streams/bytes-core');
const { stateError } = require('runtime/streams/common');
const { attached, defineReader, readableCoreOf } = require('runtime/streams/readable');
const { PromisedRead, ReaderCore } = require('runtime/streams/readable-core');
const { validateBuffer, validateNumber } = require('runtime/validate');

const { classOf } = native('introspect');

const controllerSlot = createSlot('ReadableByteStreamController');
const requestSlot = createSlot('ReadableStreamBYOBRequest');
const readerSlot = createSlot('ReadableStreamBYOBReader');

function checkUnshared(view, name) {
  if (classOf(view.buffer) !== 'SharedArrayBuffer') return;
  throw invalidArgValue(name, view, 'must not be backed by a SharedArrayBuffer');
}

const isEmpty = (view) => view.buffer.detached || view.byteLength === 0;

function stillOpen(controller) {
  if (controller.isOpen) return controller;
  const isClosing = controller.isCloseRequested && controller.stream.state === 'readable';
  throw stateError(`${isClosing ? 'Controller' : 'ReadableStream'} is already closed`);
}

class ReadableByteStreamController {
  constructor() {
    refuseConstruction();
  }

  get byobRequest() {
    const controller = controllerSlot.of(this);
    const { offer } = controller;
    if (offer === null) return null;
    offer.request ??= requestSlot.fill(Object.create(ReadableStreamBYOBRequest.prototype), { controller, offer });
    return offer.request;
  }

  get desiredSize() {
    return controllerSlot.of(this).desiredSize;
  }

  close() {
    stillOpen(controllerSlot.of(this)).close();
  }

  enqueue(chunk) {
    const controller = controllerSlot.of(this);
    validateBuffer(chunk);
    checkUnshared(chunk, 'chunk');
    if (isEmpty(chunk)) throw stateError('chunk ArrayBuffer is zero-length or detached');
    stillOpen(controller).enqueue(chunk);
  }

  error(error = undefined) {
    controllerSlot.of(this).fail(error);
  }
}
defineInterface(ReadableByteStreamController, () => ({}));

function liveRequest(request) {
  const state = requestSlot.of(request);
  if (state.offer.view === null) throw stateError('This BYOB request has been invalidated');
  return state;
}

function checkAttached(view) {
  if (view.buffer.detached) throw stateError('Viewed ArrayBuffer is detached');
}

/** Web IDL's `[EnforceRange] unsigned long long`. */
function countFrom(value, name) {
  const count = Math.trunc(+value);
  if (count >= 0 && count <= Number.MAX_SAFE_INTEGER) return count;
  throw invalidArgValue(name, value);
}

class ReadableStreamBYOBRequest {
  constructor() {
    refuseConstruction();
  }

  get view() {
    return requestSlot.of(this).offer.view;
  }

  respond(bytesWritten) {
    const count = countFrom(bytesWritten, 'bytesWritten');
    const { controller, offer } = liveRequest(this);
    checkAttached(offer.view);
    controller.respond(count);
  }

  respondWithNewView(view) {
    const { controller } = liveRequest(this);
    validateBuffer(view, 'view');
    checkAttached(view);
    controller.respondWithView(view);
  }
}
defineInterface(ReadableStreamBYOBRequest, (request) => ({ view: request.view }));

function minimumFrom(options, view) {
  checkDictionary(options, 'options');
  const minimum = options?.min ?? 1;
  validateNumber(minimum, 'options.min');
  if (!Number.isInteger(minimum)) throw invalidArgValue('options.min', minimum, 'must be an integer');
  if (minimum <= 0) throw invalidArgValue('options.min', minimum, 'must be greater than 0');
  const limit = classOf(view) === 'DataView' ? 'byteLength' : 'length';
  if (minimum > view[limit]) throw outOfRange('options.min', `<= view.${limit}`, minimum);
  return minimum;
}

class ReadableStreamBYOBReader {
  constructor(stream) {
    const core = readableCoreOf(stream, 'stream');
    if (core.reader === null && !core.controller.isBytes) {
      throw invalidArgValue('stream', stream, 'must be a byte stream');
    }
    readerSlot.fill(this, new ReaderCore(core, true));
  }

  // Async as on Node, where the result takes two microtasks more than the specification says.
  async read(view, options = undefined) {
    const reader = readerSlot.of(this);
    validateBuffer(view, 'view');
    checkUnshared(view, 'view');
    if (isEmpty(view)) throw stateError('View or Viewed ArrayBuffer is zero-length or detached');
    const minimum = minimumFrom(options, view);
    const request = new PromisedRead();
    attached(reader).readInto(view, minimum, request);
    return request.promise;
  }
}
defineReader(ReadableStreamBYOBReader, readerSlot);

/** Makes the readable core `stream` a byte stream. Returns the public face of its controller. */
function attachByteController(stream, highWaterMark, autoAllocateChunkSize) {
  const name = 'source.autoAllocateChunkSize';
  const size = autoAllocateChunkSize === undefined ? undefined : countFrom(autoAllocateChunkSize, name);
  if (size === 0) throw invalidArgValue(name, autoAllocateChunkSize);
  const controller = new ByteControllerCore(stream, highWaterMark, size);
  return controllerSlot.fill(Object.create(ReadableByteStreamController.prototype), controller);
}

module.exports = {
  ReadableByteStreamController,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  attachByteController,
};
