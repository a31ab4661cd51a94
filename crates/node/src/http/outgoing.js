// OutgoingMessage: what a server's response and a client's request have in common.
//
// The head is composed at the first write and leaves with it. A message whose turn on the socket has not come
// keeps its bytes in `outputData`. The underscored members are Node's, and packages read, call and replace them.

const { Buffer } = require('node/buffer');
const { storeHead } = require('node/http/head');
const { headerMethods } = require('node/http/headers');
const { define, inherit } = require('node/http/inherit');
const {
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
} = require('node/http/output');
const { writeDirectly } = require('node/http/transport');
const { Stream } = require('node/stream');

const errors = () => require('node/http/errors');

function OutgoingMessage(options) {
  // As for Readable: with the usual names in place from the start, the listener tables have one shape.
  this._events ??= { close: undefined, error: undefined, finish: undefined, drain: undefined };
  Stream.call(this);
  this[kOutput] = new Output(options);
  this.outputData = [];
  this.outputSize = 0;
  this.writable = true;
  this.destroyed = false;
  this._last = false;
  this.chunkedEncoding = false;
  this.shouldKeepAlive = true;
  this.maxRequestsOnConnectionReached = false;
  this._defaultKeepAlive = true;
  this.useChunkedEncodingByDefault = true;
  this.sendDate = false;
  this._removedConnection = false;
  this._removedContLen = false;
  this._removedTE = false;
  this.strictContentLength = false;
  this._contentLength = null;
  this._hasBody = true;
  this._trailer = '';
  this.finished = false;
  this._headerSent = false;
  this._closed = false;
  this._header = null;
  this._keepAliveTimeout = 0;
  this._onPendingData = ignore;
}

const isUtf8 = (encoding) => !encoding || encoding === 'utf8' || encoding === 'utf-8';
const sizeOf = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.byteLength);

function checkChunk(chunk) {
  if (typeof chunk === 'string' || chunk instanceof Uint8Array || require('runtime/types').isUint8Array(chunk)) return;
  throw chunk === null
    ? errors().nullChunk()
    : errors().invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

function reportWriteAfterEnd(message, callback) {
  const error = errors().writeAfterEnd();
  process.nextTick(() => {
    callback(error);
    if (!message.destroyed) message.emit('error', error);
  });
}

/** Under `strictContentLength`, refuses a body of `size` bytes that passes the declared length or ends short of it. */
function checkBodySize(message, size, isWhole) {
  const declared = message._contentLength;
  const isFramedByLength = declared !== null && !message._removedContLen && !message.chunkedEncoding;
  if (!isFramedByLength || !message._hasBody || message.hasHeader('transfer-encoding')) return;
  if (size > declared || (isWhole && size !== declared)) throw errors().lengthMismatch(size, declared);
}

function prepareHead(message, wholeSize) {
  message._contentLength = wholeSize;
  message._implicitHeader();
}

function uncorkAfterTick(message) {
  if (message[kOutput].corks > 0) message.uncork();
}

function writeChunked(message, data, encoding, callback) {
  const output = message[kOutput];
  if (data.length === 0 && output.batch === null) return message._send(data, encoding, callback);
  const piece = { data, encoding, callback };
  const size = sizeOf(data, encoding);
  if (output.corks === 0) return sendChunk(message, [piece], size, callback);
  output.batch ??= [];
  output.batch.push(piece);
  output.batchSize += size;
  return message.writableLength < message.writableHighWaterMark;
}

function writeBody(message, data, encoding, callback, isLast) {
  if (message.finished || message.destroyed) {
    if (!message.destroyed) reportWriteAfterEnd(message, callback);
    else process.nextTick(callback, message.finished ? errors().writeAfterEnd() : errors().destroyed('write'));
    return false;
  }
  const output = message[kOutput];
  if (message.strictContentLength) {
    const size = output.bodySize + sizeOf(data, encoding);
    checkBodySize(message, size, isLast);
    output.bodySize = size;
  }
  if (!message._header && isLast) prepareHead(message, sizeOf(data, encoding));
  else if (!message._header) message._implicitHeader();
  if (!message._hasBody) {
    if (output.refusesBody) throw errors().bodyNotAllowed();
    process.nextTick(callback);
    return true;
  }
  if (message.chunkedEncoding && encoding && typeof data === 'string' && !Buffer.isEncoding(encoding)) {
    throw errors().unknownEncoding(encoding);
  }
  if (!isLast && message.socket && !message.socket.writableCorked) {
    // The writes of one tick share a system call.
    message.cork();
    process.nextTick(uncorkAfterTick, message);
  }
  return message.chunkedEncoding
    ? writeChunked(message, data, encoding, callback)
    : message._send(data, encoding, callback);
}

/** Whether `end(data)` is a single write, with nothing to check or frame. Composes the head if it may be. */
function endsInOneWrite(message, data, encoding) {
  if (message.destroyed || message.strictContentLength) return false;
  if (!message._header) prepareHead(message, sizeOf(data, encoding));
  return Boolean(message._header) && !message.chunkedEncoding && (message._hasBody || data.length === 0);
}

function sendWholeDirectly(message, data, encoding, callback) {
  const { socket } = message[kOutput];
  const isWhole = !message._headerSent && message.outputData.length === 0 && socket?._httpMessage === message;
  if (!isWhole || !isUtf8(encoding) || message._send !== _send || message._writeRaw !== _writeRaw) return false;
  message._headerSent = writeDirectly(socket, message._header, data, callback);
  return message._headerSent;
}

/** Sends the last of the body and what closes it. The socket is corked. */
function sendEnding(message, data, encoding, callback) {
  const output = message[kOutput];
  if (data !== '') writeBody(message, data, encoding, ignore, true);
  else if (!message._header) prepareHead(message, 0);
  if (message.strictContentLength) checkBodySize(message, output.bodySize, true);
  if (output.batch !== null) sendBatch(message);
  if (message._hasBody && message.chunkedEncoding) message._send(`0\r\n${message._trailer}\r\n`, 'latin1', callback);
  else if (data !== '' || !message._headerSent || message.writableLength > 0) message._send('', 'latin1', callback);
  else process.nextTick(callback);
}

inherit(OutgoingMessage, Stream, {
  get socket() {
    return this[kOutput]?.socket;
  },
  set socket(socket) {
    const output = this[kOutput];
    for (let cork = 0; cork < output.corks; cork++) {
      socket?.cork();
      output.socket?.uncork();
    }
    output.socket = socket;
  },
  get connection() {
    return this[kOutput]?.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get closed() {
    return this._closed;
  },
  get errored() {
    return this[kOutput]?.error;
  },
  get writableCorked() {
    return this[kOutput]?.corks;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return this[kOutput]?.isFlushed;
  },
  get writableHighWaterMark() {
    return this.socket ? this.socket.writableHighWaterMark : this[kOutput]?.highWaterMark;
  },
  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this[kOutput]?.needsDrain;
  },
  get writableObjectMode() {
    return false;
  },
  get writableLength() {
    const queued = this.outputSize + (this.socket?.writableLength ?? 0);
    const batchSize = this[kOutput]?.batchSize;
    if (!batchSize) return queued;
    const unsentHead = this._headerSent ? 0 : this._header.length;
    return queued + unsentHead + `${batchSize.toString(16)}\r\n\r\n`.length + batchSize;
  },

  write(chunk, encoding, callback) {
    checkChunk(chunk);
    const isShort = typeof encoding === 'function';
    const done = isShort ? encoding : callback;
    const hasRoom = writeBody(
      this,
      chunk,
      isShort ? null : encoding,
      typeof done === 'function' ? done : ignore,
      false,
    );
    if (!hasRoom) this[kOutput].needsDrain = true;
    return hasRoom;
  },

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') return end.call(this, null, null, chunk);
    if (typeof encoding === 'function') return end.call(this, chunk, null, encoding);
    const hasCallback = typeof callback === 'function';
    if (this.finished) {
      if (!chunk && hasCallback) whenFlushed(this, callback);
      else if (chunk && !this.destroyed) reportWriteAfterEnd(this, hasCallback ? callback : ignore);
      return this;
    }
    const data = chunk || '';
    checkChunk(data);
    const output = this[kOutput];
    const onWritten = onLastWrite.bind(this);
    const isSimple = endsInOneWrite(this, data, encoding);
    if (!isSimple || !sendWholeDirectly(this, data, encoding, onWritten)) {
      output.socket?.cork();
      if (isSimple && chunk) this._send(data, encoding, onWritten);
      else sendEnding(this, data, encoding, onWritten);
      for (let corks = output.socket?.writableCorked; corks > 0; corks--) output.socket.uncork();
    }
    output.corks = 0;
    if (hasCallback) whenFlushed(this, callback);
    this.finished = true;
    if (this.outputData.length === 0 && output.socket?._httpMessage === this) this._finish();
    return this;
  },

  cork() {
    const output = this[kOutput];
    output.corks++;
    output.socket?.cork();
  },

  uncork() {
    const output = this[kOutput];
    if (output.corks > 0) output.corks--;
    const releasesBatch = output.corks === 0 && output.batch !== null;
    if (releasesBatch) sendBatch(this);
    output.socket?.uncork();
    if (releasesBatch && !this.destroyed && this.writableLength === 0) emitDrainIfDue(this);
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('');
  },

  setTimeout(duration, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(duration);
    else this.once('socket', (socket) => socket.setTimeout(duration));
    return this;
  },

  destroy(error) {
    if (this.destroyed) return this;
    const output = this[kOutput];
    this.destroyed = true;
    output.error = error;
    if (output.batch !== null) sendBatch(this);
    if (output.socket) output.socket.destroy(error);
    else process.nextTick(emitClose, this);
    return this;
  },

  pipe() {
    this.emit('error', errors().cannotPipe());
  },

  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },

  _implicitHeader() {
    throw errors().missingMethod('_implicitHeader()');
  },

  _storeHeader(startLine, headers) {
    storeHead(this, startLine, headers);
  },

  /** Writes `data`, after the head if that has not gone yet. */
  _send(data, encoding, callback) {
    if (this._headerSent || this._header === null) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    const joinsHead = typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
    if (joinsHead) return this._writeRaw(this._header + data, encoding, callback);
    enqueue(this, this._header, 'latin1', null);
    return this._writeRaw(data, encoding, callback);
  },

  _writeRaw(data, encoding, callback) {
    if (typeof encoding === 'function') return _writeRaw.call(this, data, null, encoding);
    const { socket, highWaterMark } = this[kOutput];
    if (socket?.destroyed) return false;
    if (socket?._httpMessage === this && socket.writable) {
      this._flushOutput(socket);
      return socket.write(data, encoding, callback);
    }
    enqueue(this, data, encoding, callback);
    return this.outputSize < highWaterMark;
  },

  /** The message's turn on its socket has come. */
  _flush() {
    const { socket } = this[kOutput];
    if (!socket?.writable) return;
    const hasRoom = this._flushOutput(socket) ?? true;
    if (this.finished) this._finish();
    else if (hasRoom) emitDrainIfDue(this);
  },

  _flushOutput(socket) {
    const { outputData: queue, outputSize: size } = this;
    if (queue.length === 0) return undefined;
    this.outputData = [];
    this.outputSize = 0;
    let hasRoom;
    const hasSeveral = queue.length > 1;
    if (hasSeveral) socket.cork();
    for (let at = 0; at < queue.length; at++)
      hasRoom = socket.write(queue[at].data, queue[at].encoding, queue[at].callback);
    if (hasSeveral) socket.uncork();
    this._onPendingData(-size);
    return hasRoom;
  },

  _finish() {
    this.emit('prefinish');
  },
});
define(OutgoingMessage, headerMethods);

const { end, _send, _writeRaw } = OutgoingMessage.prototype;

module.exports = { OutgoingMessage };
