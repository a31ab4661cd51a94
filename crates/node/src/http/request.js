// ClientRequest: turns options into a head, and finds a socket for it. exchange.js takes over from there.

const { Buffer } = require('node/buffer');
const { channel } = require('node/diagnostics_channel');
const agents = require('node/http/agent');
const { Exchange, emitError, emitRequestClose, emitRequestTimeout, onSocketError } = require('node/http/exchange');
const { refuseIfSent } = require('node/http/headers');
const { inherit } = require('node/http/inherit');
const { storeParsingOptions, uniqueKeysOf } = require('node/http/options');
const { OutgoingMessage } = require('node/http/outgoing');
const { kOutput } = require('node/http/output');
const net = require('node/net');
const { addAbortSignal, finished } = require('node/stream');
const { isURL } = require('node/url/file');
const { isToken } = require('runtime/http/syntax');
const { validateNumber, validateString } = require('runtime/validate');

const errors = () => require('node/http/errors');

const created = channel('http.client.request.created');
const started = channel('http.client.request.start');

const kPath = Symbol('kPath');
const kDestroyError = Symbol('kDestroyError');

const NEEDS_ESCAPING = /[^!-\xff]/;
const USUALLY_BODILESS = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT']);

/** Sorts out `([url], [options], [callback])` into a fresh object of options and a callback. */
function readArguments(first, second, third) {
  if (typeof first === 'function') return { options: { __proto__: null }, callback: first };
  if (typeof first !== 'string' && !isURL(first)) return { options: { __proto__: null, ...first }, callback: second };
  const { URL, urlToHttpOptions } = require('node/url');
  const fromUrl = urlToHttpOptions(typeof first === 'string' ? new URL(first) : first);
  if (typeof second === 'function') return { options: { __proto__: null, ...fromUrl }, callback: second };
  return { options: { __proto__: null, ...fromUrl, ...second }, callback: third };
}

function chooseAgent({ agent, createConnection }, defaultAgent) {
  if (agent === false) return new defaultAgent.constructor();
  if (agent === undefined || agent === null) return typeof createConnection === 'function' ? agent : defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw errors().invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

function checkedPath(path) {
  const text = String(path);
  if (NEEDS_ESCAPING.test(text)) throw errors().unescapedPath();
  return text;
}

function checkedHost(host, name) {
  if (typeof host === 'string' || host === undefined || host === null) return host;
  throw errors().invalidArgType(`options.${name}`, ['string', 'undefined', 'null'], host);
}

function checkedMethod(method) {
  validateString(method ?? '', 'options.method');
  if (!method) return 'GET';
  if (!isToken(method)) throw errors().invalidToken('Method', method);
  return method.toUpperCase();
}

function checkedDuration(duration, name) {
  validateNumber(duration, name);
  if (duration >= 0 && duration < Infinity) return duration;
  throw errors().outOfRange(name, 'a non-negative finite number', duration);
}

function hostHeader({ host, port }, defaultPort) {
  const isBareIpv6 = host.indexOf(':') !== host.lastIndexOf(':') && !host.startsWith('[');
  const name = isBareIpv6 ? `[${host}]` : host;
  return Number(port) === defaultPort ? name : `${name}:${port}`;
}

function requestLine({ method, path }) {
  // Both can be assigned to after the constructor has checked them.
  if (!isToken(method)) throw errors().invalidToken('Method', method);
  return `${method} ${path} HTTP/1.1\r\n`;
}

function applyHeaders(request, options, defaultPort) {
  const { headers, auth, setDefaultHeaders, setHost = setDefaultHeaders !== false } = options;
  if (setDefaultHeaders === false) {
    request._removedConnection = true;
    request._removedContLen = true;
    request._removedTE = true;
  }
  if (Array.isArray(headers)) return request._storeHeader(requestLine(request), headers);
  if (headers) for (const name of Object.keys(headers)) request.setHeader(name, headers[name]);
  if (setHost && !request.getHeader('host')) {
    const namesItsTarget = request.method === 'CONNECT' && options.path;
    request.setHeader('Host', namesItsTarget ? request.path : hostHeader(options, defaultPort));
  }
  if (auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  }
  if (request.getHeader('expect')) request._implicitHeader();
}

function connectWithoutAgent(request, options) {
  // To `net`, `path` is a socket file.
  options.path = options.socketPath;
  if (typeof options.createConnection !== 'function') return request.onSocket(net.createConnection(options));
  const settle = agents.firstOutcome((error, socket) => {
    if (error) process.nextTick(emitError, request, error);
    else request.onSocket(socket);
  });
  try {
    const socket = options.createConnection(options, settle);
    if (socket) settle(null, socket);
  } catch (error) {
    settle(error);
  }
}

function ClientRequest(first, second, third) {
  OutgoingMessage.call(this);
  const { options, callback } = readArguments(first, second, third);
  const defaultAgent = options._defaultAgent || agents.globalAgent;
  const agent = chooseAgent(options, defaultAgent);
  this.agent = agent;
  this[kPath] = checkedPath(options.path || '/');
  this[kDestroyError] = undefined;

  const protocol = options.protocol || defaultAgent.protocol;
  const agentProtocol = agent?.protocol || defaultAgent.protocol;
  if (protocol !== agentProtocol) throw errors().invalidProtocol(protocol, agentProtocol);
  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = checkedHost(options.hostname, 'hostname') || checkedHost(options.host, 'host') || 'localhost';

  this.socketPath = options.socketPath;
  if (options.timeout !== undefined) this.timeout = checkedDuration(options.timeout, 'timeout');
  this.method = checkedMethod(options.method);
  storeParsingOptions(this, options);
  this._ended = false;
  this.res = null;
  this.aborted = false;
  this.timeoutCb = null;
  this.upgradeOrConnect = false;
  this.parser = null;
  this.maxHeadersCount = null;
  this.reusedSocket = false;
  this.host = options.host;
  this.protocol = protocol;
  this.useChunkedEncodingByDefault = !USUALLY_BODILESS.has(this.method);
  // An agent with a limit on sockets reuses them for its queue, even if it keeps none idle.
  this.shouldKeepAlive = Boolean(agent?.keepAlive) || Number.isFinite(agent?.maxSockets);
  this._last = !this.shouldKeepAlive;

  const output = this[kOutput];
  output.owner = this;
  output.uniqueKeys = uniqueKeysOf(options);
  output.highWaterMark = options.highWaterMark ?? output.highWaterMark;
  if (options.signal) {
    addAbortSignal(options.signal, this);
    // The socket may outlive this request.
    delete options.signal;
  }
  if (callback) this.once('response', callback);
  applyHeaders(this, options, defaultPort);

  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
  if (created.hasSubscribers) created.publish({ request: this });
}

function whenSocketAssigned(request, use) {
  if (request.socket) use(request.socket);
  else request.once('socket', use);
}

function relaySocketTimeout(request) {
  if (request.timeoutCb) return;
  request.timeoutCb = emitRequestTimeout;
  whenSocketAssigned(request, (socket) => socket.once('timeout', emitRequestTimeout));
}

/** Ends a request that was destroyed, or whose connection failed, before it had a socket. */
function abandon(request, socket, failure) {
  const close = (error) => {
    const reason = error || (request.aborted ? null : errors().connectionReset('socket hang up'));
    if (reason && !socket?._hadError) emitError(request, reason);
    emitRequestClose(request);
  };
  request.destroyed = true;
  const cause = failure || request[kDestroyError];
  if (socket && (failure || !request.agent || socket.destroyed)) {
    finished(socket.destroy(cause), (error) =>
      close(!error || error.code === 'ERR_STREAM_PREMATURE_CLOSE' ? failure : error),
    );
    return;
  }
  socket?.removeListener('error', onSocketError).emit('free');
  close(cause);
}

function begin(request, socket, failure) {
  if (failure || request.destroyed) return abandon(request, socket, failure);
  new Exchange(request, socket);
  if (request.timeout !== undefined || request.agent?.options?.timeout) relaySocketTimeout(request);
  request.emit('socket', socket);
  request._flush();
}

inherit(ClientRequest, OutgoingMessage, {
  get path() {
    return this[kPath];
  },
  set path(path) {
    this[kPath] = checkedPath(path);
  },

  /** Agents call this with the socket to use, or with the reason why there is none. */
  onSocket(socket, error) {
    if (socket && !error) {
      socket._httpMessage = this;
      socket.on('error', onSocketError);
    }
    process.nextTick(begin, this, socket, error);
  },

  abort() {
    if (this.aborted) return;
    this.aborted = true;
    process.nextTick(() => this.emit('abort'));
    this.destroy();
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.res?._dump();
    // After a whole exchange the socket is still good for the next one.
    if (this.res?.complete && this.writableFinished) return this;
    this[kDestroyError] = error;
    this.socket?.destroy(error);
    return this;
  },

  setTimeout(duration, callback) {
    if (this._ended) return this;
    relaySocketTimeout(this);
    checkedDuration(duration, 'msecs');
    if (callback) this.once('timeout', callback);
    whenSocketAssigned(this, (socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(duration));
      else socket.setTimeout(duration);
    });
    return this;
  },

  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  setNoDelay(enabled) {
    this._deferToConnect('setNoDelay', [enabled]);
  },

  setSocketKeepAlive(enabled, initialDelay) {
    this._deferToConnect('setKeepAlive', [enabled, initialDelay]);
  },

  _deferToConnect(method, args) {
    whenSocketAssigned(this, (socket) => {
      if (socket.writable) socket[method](...args);
      else socket.once('connect', () => socket[method](...args));
    });
  },

  _implicitHeader() {
    refuseIfSent(this, 'render');
    this._storeHeader(requestLine(this), this[kOutput].headers);
  },

  _finish() {
    OutgoingMessage.prototype._finish.call(this);
    if (started.hasSubscribers) started.publish({ request: this });
  },
});

module.exports = { ClientRequest, readArguments };
