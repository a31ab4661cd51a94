// The hidden state of an OutgoingMessage, and the path of its bytes to the socket or to its own queue.

const { getDefaultHighWaterMark } = require('node/stream');

const kOutput = Symbol('kOutput');

const errors = () => require('node/http/errors');

function ignore() {}

class Output {
  constructor(options) {
    this.socket = null;
    /** Key, name and value in turn for each header set so far, or null. Few enough that a scan beats a table. */
    this.headers = null;
    /** The keys of the fields whose values share one line, or null. */
    this.uniqueKeys = null;
    /** The server or request whose options say how strictly field values are checked, or null. */
    this.owner = null;
    this.highWaterMark = options?.highWaterMark ?? getDefaultHighWaterMark();
    this.refusesBody = options?.rejectNonStandardBodyWrites ?? false;
    this.corks = 0;
    /** The writes made while corked, which go out as one chunk, or null. */
    this.batch = null;
    this.batchSize = 0;
    /** Counted only under `strictContentLength`. */
    this.bodySize = 0;
    this.needsDrain = false;
    this.error = null;
    this.isFlushed = false;
    this.flushError = null;
    this.endCallbacks = null;
  }
}

function enqueue(message, data, encoding, callback) {
  message.outputData.push({ data, encoding, callback });
  message.outputSize += data.length;
  message._onPendingData(data.length);
}

/** Sends `pieces`, which hold `size` bytes in all, as one chunk. */
function sendChunk(message, pieces, size, callback) {
  message._send(`${size.toString(16)}\r\n`, 'latin1', null);
  for (let at = 0; at < pieces.length; at++) message._send(pieces[at].data, pieces[at].encoding, null);
  return message._send('\r\n', 'latin1', callback);
}

function sendBatch(message) {
  const output = message[kOutput];
  const { batch, batchSize, socket } = output;
  output.batch = null;
  output.batchSize = 0;
  if (message.destroyed || socket?.destroyed) {
    const error = output.error || socket?.errored || errors().destroyed('write');
    for (const { callback } of batch) process.nextTick(callback, error);
    return;
  }
  sendChunk(message, batch, batchSize, (error) => {
    for (const { callback } of batch) callback(error);
  });
}

function emitDrainIfDue(message) {
  const output = message[kOutput];
  if (!output.needsDrain || message.finished) return;
  output.needsDrain = false;
  message.emit('drain');
}

/** Calls `callback` when the last byte of `message` has been written, or could not be. */
function whenFlushed(message, callback) {
  const output = message[kOutput];
  if (output.isFlushed) callback(errors().alreadyFinished());
  else if (output.flushError !== null) process.nextTick(callback, output.flushError);
  else output.endCallbacks = [...(output.endCallbacks ?? []), callback];
}

/** The callback of a message's last write, with the message as `this`. */
function onLastWrite(error) {
  const output = this[kOutput];
  const { socket, endCallbacks } = output;
  const failure = error || output.error || socket?.errored || (socket?._hadError ? errors().destroyed('end') : null);
  output.flushError = failure;
  output.isFlushed = failure === null;
  output.endCallbacks = null;
  if (endCallbacks !== null) for (const callback of endCallbacks) callback(failure);
  if (failure === null) this.emit('finish');
}

function emitClose(message) {
  if (message._closed) return;
  message.destroyed = true;
  message._closed = true;
  message.emit('close');
}

module.exports = {
  emitClose,
  emitDrainIfDue,
  enqueue,
  ignore,
  kOutput,
  Output,
  onLastWrite,
  sendBatch,
  sendChunk,
  whenFlushed,
};
