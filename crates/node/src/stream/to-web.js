// Web streams over Node streams.

const deferred = require('runtime/deferred');
const { Buffer } = require('node/buffer');
const status = require('node/stream/status');
const { abortStream } = require('node/stream/abort');
const { watch } = require('node/stream/finished');
const { AbortError, invalidArgType } = require('runtime/errors');
const web = require('runtime/streams');
const { validateObject, validateOneOf } = require('runtime/validate');

const webErrorFor = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(undefined, { cause: error }) : error;

function strategyFor(isObjectMode, highWaterMark) {
  return { highWaterMark, size: isObjectMode ? undefined : (chunk) => chunk?.byteLength ?? chunk?.length ?? 1 };
}

function readableToWeb(stream, options = {}) {
  if (typeof stream?._readableState !== 'object') throw invalidArgType('streamReadable', 'stream.Readable', stream);
  validateObject(options, 'options');
  const { type } = options;
  if (type !== undefined) validateOneOf(type, 'options.type', ['bytes', undefined]);
  const { readableObjectMode: isObjectMode, readableHighWaterMark: highWaterMark } = stream;
  let isOver = false;

  function start(controller) {
    const onOver = (error) => {
      if (isOver) return;
      isOver = true;
      if (error) {
        controller.error(webErrorFor(error));
      } else {
        controller.close();
        controller.byobRequest?.respond(0);
      }
    };
    watch(stream, { writable: false }, onOver, true);
    if (isOver) return;
    stream.pause().on('data', (chunk) => {
      if (isOver) return;
      // A copy, since a Buffer may share its memory with others and a byte stream takes it away.
      controller.enqueue(!isObjectMode && Buffer.isBuffer(chunk) ? new Uint8Array(chunk) : chunk);
      if (controller.desiredSize <= 0) stream.pause();
    });
  }

  function pull() {
    stream.resume();
  }

  function cancel(reason) {
    isOver = true;
    abortStream(stream, reason);
  }

  const strategy = type ? { highWaterMark } : (options.strategy ?? strategyFor(isObjectMode, highWaterMark));
  return new web.ReadableStream({ type, start, pull, cancel }, strategy);
}

function closedWebWritable() {
  const writable = new web.WritableStream();
  writable.close();
  return writable;
}

function writableToWeb(stream) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function') {
    throw invalidArgType('streamWritable', 'stream.Writable', stream);
  }
  if (!status.isWritable(stream)) return closedWebWritable();
  /** The write or the close that waits for the Node stream. */
  let waiting = null;

  function wait() {
    waiting = deferred();
    return waiting.promise;
  }

  function start(controller) {
    stream.on('drain', () => waiting?.resolve());
    watch(stream, { readable: false }, (error) => {
      if (error) waiting?.reject(webErrorFor(error));
      else waiting?.resolve();
      if (error || !isClosing) controller.error(webErrorFor(error) ?? new AbortError());
    });
  }

  function write(chunk) {
    const isBareBuffer = !stream.writableObjectMode && require('runtime/types').isAnyArrayBuffer(chunk);
    const hasRoom = stream.write(isBareBuffer ? new Uint8Array(chunk) : chunk);
    return hasRoom || !stream.writableNeedDrain ? undefined : wait();
  }

  let isClosing = false;
  function close() {
    isClosing = true;
    if (status.wasEnded(stream)) return undefined;
    const closed = wait();
    stream.end();
    return closed;
  }

  const strategy = strategyFor(stream.writableObjectMode, stream.writableHighWaterMark);
  return new web.WritableStream({ start, write, close, abort: (reason) => abortStream(stream, reason) }, strategy);
}

function duplexToWeb(duplex, options = {}) {
  if (typeof duplex?._readableState !== 'object' || typeof duplex._writableState !== 'object') {
    throw invalidArgType('duplex', 'stream.Duplex', duplex);
  }
  validateObject(options, 'options');
  const type = options.readableType ?? options.type;
  const writable = writableToWeb(duplex);
  if (status.isReadable(duplex)) return { writable, readable: readableToWeb(duplex, { type }) };
  return { writable, readable: new web.ReadableStream({ type, start: (controller) => controller.close() }) };
}

module.exports = { duplexToWeb, readableToWeb, writableToWeb };
