// Stopping any kind of stream from outside: now (`abortStream`) or when a signal says so (`addAbortSignal`).

const status = require('node/stream/status');
const { abortErrorOf, onAbort } = require('runtime/event/on-abort');

const errors = () => require('node/stream/errors');

function imitateDestroy(stream, error) {
  if (error) {
    stream.emit('error', error);
    process.nextTick(imitateDestroy, stream, null);
  } else {
    stream.emit('close');
  }
}

/** A stream that still has work to do and is given no `error` gets an AbortError. */
function abortStream(stream, error) {
  if (!stream || status.isDestroyed(stream)) return;
  if (!error && (!status.isNodeStream(stream) || status.isReadable(stream) || status.isWritable(stream))) {
    error = errors().aborted();
  }
  // Parted from its socket, a request can be destroyed and still be answered.
  if (status.isServerRequest(stream)) stream.socket = null;

  if (status.isClientRequest(stream)) stream.abort();
  else if (status.isClientRequest(stream.req)) stream.req.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else process.nextTick(imitateDestroy, stream, error);
  if (!stream.destroyed) stream[status.kDestroyed] = true;
}

function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || signal === null || !('aborted' in signal)) {
    throw require('runtime/errors').invalidArgType('signal', 'AbortSignal', signal);
  }
  const isNodeStream = status.isNodeStream(stream);
  if (!isNodeStream && !status.isWebStream(stream)) throw errors().notAStream(stream);
  const method = isNodeStream ? 'destroy' : Symbol.for('nodejs.webstream.controllerErrorFunction');
  const abort = () => stream[method](abortErrorOf(signal));
  if (signal.aborted) abort();
  else require('node/stream/finished').finished(stream, onAbort(signal, abort));
  return stream;
}

module.exports = { abortStream, addAbortSignal };
