// One request's use of a socket: reads the response, and gives the socket back or closes it afterwards.
//
// The exchange is the `parser` of both the socket and the request.

const { channel } = require('node/diagnostics_channel');
const { IncomingMessage, receiveBody, receiveEnd, receiveHead, releaseSignal } = require('node/http/incoming');
const { leniencyOf, maxFieldsOf, maxHeadSizeOf } = require('node/http/options');
const { emitDrainIfDue } = require('node/http/output');
const { closeGently, keepBytes, tapReads } = require('node/http/transport');
const { getContext, setContext } = require('runtime/context');
const { MessageReader } = require('runtime/http');

const errors = () => require('node/http/errors');

const requestFailed = channel('http.client.request.error');
const responseArrived = channel('http.client.response.finish');

/** On a socket: its latest exchange. */
const kExchange = Symbol('kExchange');

function emitError(request, error) {
  if (requestFailed.hasSubscribers) requestFailed.publish({ request, error });
  request.emit('error', error);
}

function emitRequestClose(request) {
  request.destroyed = true;
  request._closed = true;
  request.emit('close');
}

/** A pooled socket outlives the request that opened it, so its events are moved to the current request's context. */
function runInContext(socket, method, first, second) {
  const exchange = socket[kExchange];
  const outer = getContext();
  setContext(exchange.context);
  method.call(exchange, first, second);
  setContext(outer);
}

function onData(data) {
  onRead(this, data, data.length);
}

function onRead(socket, bytes, length) {
  runInContext(socket, Exchange.prototype.receive, bytes, length);
}

function onEnd() {
  runInContext(this, Exchange.prototype.receiveEndOfInput);
}

function onClose() {
  runInContext(this, Exchange.prototype.abort);
}

function onDrain() {
  if (this._httpMessage) emitDrainIfDue(this._httpMessage);
}

/** Listens from the moment the socket is chosen, which is a tick before the exchange begins. */
function onSocketError(error) {
  if (this.parser) runInContext(this, Exchange.prototype.fail, error);
  else failRequest(this, error);
  this.destroy();
}

function failRequest(socket, error) {
  if (!socket._httpMessage) return;
  socket._hadError = true;
  emitError(socket._httpMessage, error);
}

function emitRequestTimeout() {
  this._httpMessage?.emit('timeout');
}

function emitResponseTimeout() {
  this._httpMessage?.res?.emit('timeout');
}

function onResponseEnd() {
  const request = this.req;
  const { socket } = request;
  releaseSignal(this);
  if (request.timeoutCb) socket.removeListener('timeout', emitRequestTimeout);
  socket.removeListener('timeout', emitResponseTimeout);
  request._ended = true;
  if (!request.shouldKeepAlive) {
    if (socket.writable) closeGently(socket);
  } else if (request.writableFinished && !this.aborted) returnSocket(request);
}

/** A server may answer before it has the whole request. */
function onLateFinish() {
  if (this._ended && this.shouldKeepAlive && !this.destroyed) returnSocket(this);
}

function returnSocket(request) {
  const { socket } = request;
  if (request.timeoutCb) socket.setTimeout(0, request.timeoutCb);
  request.timeoutCb = null;
  socket.removeListener('close', onClose);
  socket.removeListener('error', onSocketError);
  request.destroyed = true;
  request.res.socket = null;
  process.nextTick(announceFreeSocket, request);
}

function announceFreeSocket(request) {
  emitRequestClose(request);
  request.socket?.emit('free');
}

const isInterim = (status) => status >= 100 && status < 200 && status !== 101;

class Exchange {
  constructor(request, socket) {
    const previous = socket[kExchange];
    this.outgoing = request;
    this.incoming = null;
    this.socket = socket;
    this.context = getContext();
    this.maxHeadSize = maxHeadSizeOf(request);
    this.leniency = leniencyOf(request);
    const suits =
      previous?.leftReaderClean && previous.maxHeadSize === this.maxHeadSize && previous.leniency === this.leniency;
    this.reader = suits
      ? previous.reader
      : new MessageReader(this, { maxSize: this.maxHeadSize, leniency: this.leniency });
    this.reader.sink = this;
    this.leftReaderClean = false;

    request.socket = socket;
    request.parser = this;
    socket.parser = this;
    socket._httpMessage = request;
    socket[kExchange] = this;
    socket.on('data', onData);
    socket.on('end', onEnd);
    socket.on('close', onClose);
    socket.on('drain', onDrain);
    if (previous === undefined) tapReads(socket, onData, onRead);
  }

  receive(bytes, length) {
    const { reader, socket } = this;
    const used = reader.read(bytes, length);
    const response = this.outgoing.res;
    if (typeof used !== 'number') {
      used.rawPacket = keepBytes(bytes, 0, length);
      this.stopReading();
      socket.destroy();
      failRequest(socket, used);
    } else if (response?.upgrade) this.handOver(keepBytes(bytes, used, length));
    else if (response?.complete) {
      this.leftReaderClean = reader.keepsAlive && !reader.isInsideHead && !reader.isStopped;
      this.stopReading();
    }
  }

  onHead(reader) {
    const { outgoing: request, socket } = this;
    if (request.res) {
      // A second answer to one request: nothing more from this server can be trusted.
      reader.stop();
      socket.destroy();
      return;
    }
    const response = new IncomingMessage(socket);
    response.statusCode = reader.code;
    response.statusMessage = reader.text;
    // A server refuses a message with too many fields, but a client only ignores the excess.
    const most = maxFieldsOf(request) * 2;
    if (reader.fields.length > most) reader.fields.length = most;
    receiveHead(response, reader, request);
    this.incoming = response;
    response.upgrade ||= request.method === 'CONNECT';
    if (response.upgrade || request.method === 'HEAD') reader.skipBody();
    if (response.upgrade) request.res = response;
    else if (isInterim(response.statusCode)) emitInformation(request, response);
    else this.emitResponse(response, reader.keepsAlive);
  }

  emitResponse(response, keepsAlive) {
    const request = this.outgoing;
    request.res = response;
    response.req = request;
    if (!keepsAlive) request.shouldKeepAlive = false;
    if (responseArrived.hasSubscribers) responseArrived.publish({ request, response });
    response.on('end', onResponseEnd);
    if (!request.writableFinished) request.on('finish', onLateFinish);
    this.socket.on('timeout', emitResponseTimeout);
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  onBody(bytes, start, end) {
    receiveBody(this.incoming, this.socket, bytes, start, end);
  }

  onEnd(trailers) {
    const response = this.incoming;
    if (response.complete) return;
    receiveEnd(response, this.socket, trailers);
    if (response.upgrade) this.reader.stop();
  }

  /** Gives the socket to the 'upgrade' or 'connect' listener. `rest` is what was read beyond the response. */
  handOver(rest) {
    const { outgoing: request, socket } = this;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.stopReading();
    socket.removeListener('timeout', emitRequestTimeout);
    if (request.listenerCount(event) === 0) {
      socket.destroy();
      return;
    }
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    socket.removeListener('close', onClose);
    socket.removeListener('error', onSocketError);
    socket._httpMessage = null;
    socket.readableFlowing = null;
    request.emit(event, request.res, socket, rest);
    emitRequestClose(request);
  }

  receiveEndOfInput() {
    this.reportHangUp();
    this.finishReading();
    this.socket.destroy();
  }

  fail(error) {
    failRequest(this.socket, error);
    this.finishReading();
  }

  /** The socket has closed. */
  abort() {
    const request = this.outgoing;
    const response = request.res;
    request.destroyed = true;
    if (response && !response.complete) response.destroy(errors().connectionReset('aborted'));
    this.reportHangUp();
    emitRequestClose(request);
    if (response?.readable && !response.aborted) response.push(null);
    request.outputData.length = 0;
    this.finishReading();
  }

  reportHangUp() {
    const { outgoing: request, socket } = this;
    if (!request.res && !socket._hadError) failRequest(socket, errors().connectionReset('socket hang up'));
  }

  /** Completes a response that lasts until the connection ends. */
  finishReading() {
    if (this.socket.parser !== this) return;
    this.reader.finish();
    this.stopReading();
  }

  stopReading() {
    const { socket } = this;
    socket.parser = null;
    this.outgoing.parser = null;
    socket.removeListener('data', onData);
    socket.removeListener('end', onEnd);
    socket.removeListener('drain', onDrain);
  }
}

function emitInformation(request, response) {
  const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = response;
  if (statusCode === 100) request.emit('continue');
  const information = {
    statusCode,
    statusMessage,
    httpVersion,
    httpVersionMajor,
    httpVersionMinor,
    headers,
    rawHeaders,
  };
  request.emit('information', information);
}

module.exports = { Exchange, emitError, emitRequestClose, emitRequestTimeout, onSocketError };
