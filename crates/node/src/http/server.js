// http.Server, and the parts of it that https.Server shares.

const { asDuration, Connection } = require('node/http/connection');
const { IncomingMessage } = require('node/http/incoming');
const { inherit } = require('node/http/inherit');
const { optionalBoolean, optionalCount, storeParsingOptions, uniqueKeysOf } = require('node/http/options');
const { ServerResponse } = require('node/http/response');
const { STATUS_CODES } = require('node/http/status');
const net = require('node/net');
const { clearInterval, setInterval } = require('node/timers');
const { validateFunction, validateObject } = require('runtime/validate');

const kSetup = Symbol('kSetup');
const kRejection = Symbol.for('nodejs.rejection');

function createSetup(options) {
  return {
    IncomingMessage: options.IncomingMessage || IncomingMessage,
    ServerResponse: options.ServerResponse || ServerResponse,
    skipsEmptyBodies: optionalBoolean(options, 'optimizeEmptyRequests') ?? false,
    uniqueKeys: uniqueKeysOf(options),
    connections: new Set(),
    patrol: null,
  };
}

function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

/** The options among a server's arguments, which may be left out. */
function optionsFrom(options) {
  if (typeof options === 'function' || options === undefined || options === null) return {};
  validateObject(options, 'options');
  return options;
}

function storeOptions(server, options) {
  storeParsingOptions(server, options);
  const requestTimeout = optionalCount(options, 'requestTimeout') ?? 300_000;
  const headersTimeout = optionalCount(options, 'headersTimeout') ?? Math.min(60_000, requestTimeout);
  if (requestTimeout > 0 && headersTimeout > requestTimeout) {
    throw require('runtime/errors').outOfRange('headersTimeout', '<= requestTimeout', headersTimeout);
  }
  const { shouldUpgradeCallback = hasUpgradeListener } = options;
  validateFunction(shouldUpgradeCallback, 'options.shouldUpgradeCallback');
  Object.assign(server, {
    requestTimeout,
    headersTimeout,
    keepAliveTimeout: optionalCount(options, 'keepAliveTimeout') ?? 5000,
    keepAliveTimeoutBuffer: optionalCount(options, 'keepAliveTimeoutBuffer') ?? 1000,
    connectionsCheckingInterval: optionalCount(options, 'connectionsCheckingInterval') ?? 30_000,
    requireHostHeader: optionalBoolean(options, 'requireHostHeader') ?? true,
    rejectNonStandardBodyWrites: optionalBoolean(options, 'rejectNonStandardBodyWrites') ?? false,
    shouldUpgradeCallback,
    httpAllowHalfOpen: false,
    timeout: 0,
    maxHeadersCount: null,
    maxRequestsPerSocket: 0,
    [kSetup]: createSetup(options),
  });
}

/** Serves HTTP on `socket`. Packages also call this with an emitter of their own as `this`. */
function connectionListener(socket) {
  this[kSetup] ??= createSetup({});
  new Connection(this, this[kSetup], socket);
}

/** One timer for the whole server enforces the headers and request timeouts. */
function startPatrol() {
  const setup = this[kSetup];
  const patrol = () => {
    for (const connection of setup.connections) {
      connection.enforceTimeouts(asDuration(this.headersTimeout, 0), asDuration(this.requestTimeout, 0));
    }
  };
  clearInterval(setup.patrol);
  setup.patrol = setInterval(patrol, this.connectionsCheckingInterval).unref();
}

/** `connectionEvent` is the one with which the underlying server announces a socket. */
function startServing(server, connectionEvent, options, requestListener) {
  const listener = typeof options === 'function' ? options : requestListener;
  if (listener) server.on('request', listener);
  server.on(connectionEvent, connectionListener);
  server.on('listening', startPatrol);
}

const serverMethods = {
  close(callback) {
    this.closeIdleConnections();
    clearInterval(this[kSetup].patrol);
    net.Server.prototype.close.call(this, callback);
    return this;
  },

  closeAllConnections() {
    for (const { socket } of this[kSetup].connections) socket.destroy();
  },

  closeIdleConnections() {
    for (const { socket, isIdle } of this[kSetup].connections) if (isIdle) socket.destroy();
  },

  setTimeout(duration, callback) {
    this.timeout = duration;
    if (callback) this.on('timeout', callback);
    return this;
  },

  async [Symbol.asyncDispose]() {
    await new Promise((resolve, reject) => this.close((error) => (error ? reject(error) : resolve())));
  },

  [kRejection](error, event, subject, response) {
    if (event !== 'request') return net.Server.prototype[kRejection].call(this, error, event, subject);
    if (response.headersSent || response.writableEnded) return response.destroy();
    // What the handler had set may not suit an error.
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    response.statusCode = 500;
    response.end(STATUS_CODES[500]);
  },
};

function Server(options, requestListener) {
  if (!(this instanceof Server)) return new Server(options, requestListener);
  const settings = optionsFrom(options);
  storeOptions(this, settings);
  const { noDelay, keepAlive, keepAliveInitialDelay, highWaterMark } = settings;
  net.Server.call(this, {
    allowHalfOpen: true,
    noDelay: noDelay ?? true,
    keepAlive,
    keepAliveInitialDelay,
    highWaterMark,
  });
  startServing(this, 'connection', options, requestListener);
}
inherit(Server, net.Server, serverMethods);

module.exports = { connectionListener, optionsFrom, Server, serverMethods, startServing, storeOptions };
