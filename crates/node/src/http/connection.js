// One connection of a server: reads requests, hands each out with its response, and sends the responses in order.
//
// The connection is its socket's `parser`, since packages look there for `incoming`.

const { Buffer } = require('node/buffer');
const { channel } = require('node/diagnostics_channel');
const { receiveBody, receiveEnd, receiveHead, releaseSignal } = require('node/http/incoming');
const { KeepAliveWait } = require('node/http/keep_alive');
const { leniencyOf, maxFieldsOf, maxHeadSizeOf } = require('node/http/options');
const { emitClose, emitDrainIfDue, ignore, kOutput } = require('node/http/output');
const { closeResponse } = require('node/http/response');
const { STATUS_CODES } = require('node/http/status');
const { closeGently, keepBytes, tapReads } = require('node/http/transport');
const { MessageReader } = require('runtime/http');

const { now } = native('clock');
const errors = () => require('node/http/errors');

const requestStarted = channel('http.server.request.start');
const responseFinished = channel('http.server.response.finish');

const CONTINUE = /\b100-continue\b/i;
const STATUS_BY_FAULT = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };

const asDuration = (value, fallback) => (Number.isFinite(value) && value >= 0 ? value : fallback);

function refuseEncoding() {
  throw errors().socketEncoding();
}

function onData(data) {
  this.parser?.receive(data, 0, data.length, null);
}

function onRead(socket, bytes, length) {
  socket.parser?.receive(bytes, 0, length, socket._handle);
}

function onEnd() {
  this.parser?.receiveEndOfInput();
}

function onClose() {
  this.parser?.abort();
}

function onDrain() {
  this.parser?.relieve();
}

/** Nothing that the program does to a request may restart reading while responses are piling up. */
function onResume() {
  if (this._paused) this.pause();
}

function onTimeout() {
  const request = this.parser?.incoming;
  const heardByRequest = request && !request.complete && request.emit('timeout', this);
  const heardByResponse = this._httpMessage?.emit('timeout', this);
  const heardByServer = this.server.emit('timeout', this);
  if (!heardByRequest && !heardByResponse && !heardByServer) this.destroy();
}

function onError(error) {
  this.removeListener('error', onError);
  if (this.listenerCount('error', ignore) === 0) this.on('error', ignore);
  if (this.server.emit('clientError', error, this)) return;
  if (this.writable && !this._httpMessage?._headerSent) {
    const status = STATUS_BY_FAULT[error.code] ?? 400;
    this.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
  }
  this.destroy(error);
}

const SOCKET_LISTENERS = Object.entries({
  timeout: onTimeout,
  data: onData,
  error: onError,
  end: onEnd,
  close: onClose,
  drain: onDrain,
  resume: onResume,
});

class Connection {
  /** `setup` holds what the server keeps hidden: its classes, options and set of connections. */
  constructor(server, setup, socket) {
    this.server = server;
    this.setup = setup;
    this.socket = socket;
    this.reader = new MessageReader(this, {
      readsRequests: true,
      maxSize: maxHeadSizeOf(server),
      maxFields: maxFieldsOf(server),
      leniency: leniencyOf(server),
    });
    /** The latest request, until it has been both read and answered. */
    this.incoming = null;
    /** The oldest request whose response has not finished. That response has the socket. */
    this.served = null;
    /** The requests and responses behind it, as `{ request, response }`. */
    this.waiting = [];
    /** Bytes held by responses that are waiting for the socket. */
    this.backlog = 0;
    this.requestCount = 0;
    this.tunnel = null;
    this.keepAlive = new KeepAliveWait(socket);
    /** When the unfinished request began, or -1. A new connection counts as the start of one. */
    this.receivingSince = now();
    this.hasHead = false;
    this.stopsAfterBody = false;
    this.responseOptions = { highWaterMark: 0, rejectNonStandardBodyWrites: false };
    this.onPendingData = (change) => {
      this.backlog += change;
      this.relieve();
    };
    const connection = this;
    this.onResponseFinish = function onResponseFinish() {
      connection.finishResponse(this);
    };

    socket.server = server;
    socket.parser = this;
    socket._paused = false;
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [event, listener] of SOCKET_LISTENERS) socket.on(event, listener);
    tapReads(socket, onData, onRead);
    setup.connections.add(this);
  }

  get isIdle() {
    return this.receivingSince === -1 && !this.hasHead && (this.socket._httpMessage?.finished ?? true);
  }

  /** Refuses the unfinished request if it has outlasted either timeout, of which zero means none. */
  enforceTimeouts(headersTimeout, requestTimeout) {
    if (this.receivingSince === -1) return;
    const age = now() - this.receivingSince;
    const isHeadLate = !this.hasHead && headersTimeout > 0 && age > headersTimeout;
    if (!isHeadLate && !(requestTimeout > 0 && age > requestTimeout)) return;
    this.receivingSince = -1;
    onError.call(this.socket, errors().requestTimeout());
  }

  /** `handle` is given if the bytes come straight from it. Then, as in Node, a checkpoint follows each piece of a body. */
  receive(bytes, start, length, handle) {
    this.stopsAfterBody = handle !== null;
    const used = this.reader.read(bytes, length, start);
    if (typeof used !== 'number') {
      used.rawPacket = keepBytes(bytes, 0, length);
      onError.call(this.socket, used);
      return;
    }
    // A request that arrives in one piece never reads the clock.
    if (this.hasHead || this.reader.isInsideHead) {
      if (this.receivingSince === -1) this.receivingSince = now();
      this.keepAlive.extend();
    }
    if (this.hasHead && this.reader.isStopped && handle !== null) this.receiveLater(bytes, used, length, handle);
    else if (this.incoming?.upgrade) this.handOver(keepBytes(bytes, used, length));
  }

  receiveLater(bytes, start, length, handle) {
    handle.continueAfterCheckpoint(() => this.socket.parser?.receive(bytes, start, length, handle));
  }

  receiveEndOfInput() {
    const error = this.reader.finish();
    const lastResponse = this.waiting.at(-1)?.response ?? this.socket._httpMessage;
    if (error) onError.call(this.socket, error);
    else if (this.server.httpAllowHalfOpen && lastResponse) lastResponse._last = true;
    else this.socket.end();
  }

  onHead(reader) {
    const { server } = this;
    const request = new this.setup.IncomingMessage(this.socket);
    request.url = reader.text;
    request.method = reader.method;
    receiveHead(request, reader, server);
    this.incoming = request;
    this.hasHead = true;
    this.keepAlive.stop(server.timeout);
    if (request.upgrade)
      request.upgrade = request.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
    if (request.upgrade) return;
    const response = this.openResponse(request, reader.keepsAlive);
    if (reader.version === 11) this.dispatch(request, response, reader);
    else server.emit('request', request, response);
  }

  onBody(bytes, start, end) {
    if (this.incoming !== null) receiveBody(this.incoming, this.socket, bytes, start, end);
    if (this.stopsAfterBody) this.reader.stop();
  }

  onEnd(trailers) {
    const request = this.incoming;
    this.hasHead = false;
    this.receivingSince = -1;
    if (request === null) return;
    receiveEnd(request, this.socket, trailers);
    if (request.upgrade) this.reader.stop();
    else if (this.served === null) this.incoming = null;
  }

  openResponse(request, keepsAlive) {
    const { server, setup, socket, responseOptions } = this;
    const highWaterMark = socket.writableHighWaterMark;
    if (!socket._paused && (this.backlog >= highWaterMark || socket.writableNeedDrain)) {
      // The client sends requests faster than it reads responses.
      socket._paused = true;
      socket.pause();
    }
    responseOptions.highWaterMark = highWaterMark;
    responseOptions.rejectNonStandardBodyWrites = server.rejectNonStandardBodyWrites;
    const response = new setup.ServerResponse(request, responseOptions);
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response._onPendingData = this.onPendingData;
    response.shouldKeepAlive = keepsAlive;
    const output = response[kOutput];
    output.owner = server;
    output.uniqueKeys = setup.uniqueKeys;
    if (requestStarted.hasSubscribers) requestStarted.publish({ request, response, socket, server });
    if (setup.skipsEmptyBodies && !('content-length' in request.headers || 'transfer-encoding' in request.headers)) {
      request._dumpAndCloseReadable();
      request._read();
    }
    if (socket._httpMessage) this.waiting.push({ request, response });
    else this.serve(request, response);
    response.on('finish', this.onResponseFinish);
    return response;
  }

  serve(request, response) {
    this.served = request;
    response.assignSocket(this.socket);
  }

  /** Emits the event that an HTTP/1.1 request calls for, or answers it if none does. */
  dispatch(request, response, { hasHost, hasExpect }) {
    const { server } = this;
    if (!hasHost && server.requireHostHeader) return refuse(response, 400, ['Connection', 'close']);
    const most = server.maxRequestsPerSocket;
    if (typeof most === 'number' && most > 0) {
      response.maxRequestsOnConnectionReached = ++this.requestCount >= most;
      if (this.requestCount > most) {
        server.emit('dropRequest', request, this.socket);
        return refuse(response, 503);
      }
    }
    if (hasExpect && !CONTINUE.test(request.headers.expect)) {
      return server.emit('checkExpectation', request, response) || refuse(response, 417);
    }
    if (hasExpect) {
      response._expect_continue = true;
      if (server.listenerCount('checkContinue') > 0) return server.emit('checkContinue', request, response);
      response.writeContinue();
    }
    return server.emit('request', request, response);
  }

  finishResponse(response) {
    const { server, socket, served: request } = this;
    if (socket._httpMessage !== response || request === null) return;
    if (responseFinished.hasSubscribers) responseFinished.publish({ request, response, socket, server });
    this.served = null;
    releaseSignal(request);
    if (!request._consuming && !request._readableState.resumeScheduled) request._dump();
    if (request === this.incoming && request.complete) this.incoming = null;
    response.detachSocket(socket);
    process.nextTick(emitClose, response);

    if (response._last) closeGently(socket);
    else if (this.waiting.length > 0) {
      const next = this.waiting.shift();
      this.serve(next.request, next.response);
    } else if (socket.parser === this && asDuration(server.keepAliveTimeout, 0) > 0) {
      this.keepAlive.start(server.keepAliveTimeout + asDuration(server.keepAliveTimeoutBuffer, 1000));
    }
  }

  /** Output has moved: reading, and the response being written, may be able to go on. */
  relieve() {
    const { socket } = this;
    if (socket._paused && this.backlog <= socket.writableHighWaterMark) {
      socket._paused = false;
      socket.resume();
    }
    const response = socket._httpMessage;
    if (response?.writableLength === 0) emitDrainIfDue(response);
  }

  /** Gives the socket to the 'upgrade' or 'connect' listener. `rest` is what was read beyond the request. */
  handOver(rest) {
    const { server, socket, incoming: request, tunnel } = this;
    if (request.complete) {
      for (const [event, listener] of SOCKET_LISTENERS) socket.removeListener(event, listener);
      if (!socket._httpMessage) socket.removeListener('close', closeResponse);
      this.release();
      request.parser = null;
      tunnel?.open(rest);
    }
    if (tunnel !== null) return;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (server.listenerCount(event) === 0) socket.destroy();
    else if (request.complete) {
      socket.readableFlowing = null;
      server.emit(event, request, socket, rest);
    } else {
      const { Tunnel } = require('node/http/tunnel');
      this.tunnel = new Tunnel(socket, request);
      server.emit(event, request, this.tunnel, Buffer.alloc(0));
    }
  }

  release() {
    this.setup.connections.delete(this);
    this.keepAlive.dispose();
    this.reader.stop();
    this.incoming = null;
    this.socket.parser = null;
  }

  /** The socket has closed. */
  abort() {
    this.release();
    const waiting = this.waiting.splice(0);
    this.served?.destroy(errors().connectionReset('aborted'));
    for (const { request } of waiting) request.destroy(errors().connectionReset('aborted'));
    for (const { response } of waiting) response.destroy(errors().connectionReset('aborted'));
  }
}

function refuse(response, status, headers) {
  response.writeHead(status, headers);
  response.end();
}

module.exports = { asDuration, Connection };
