// tls.Server: a net.Server that announces a connection once its handshake is over.

const { codedError, invalidArgType } = require('runtime/errors');
const { validateFunction, validateNumber, validateObject } = require('runtime/validate');
const EventEmitter = require('node/events');
const { Server: NetServer } = require('node/net/server');
const { clearTimeout, setTimeout } = require('node/timers');
const { convertALPNProtocols, refuseConflict } = require('node/tls/alpn');
const { SecureContext } = require('node/tls/context');
const { kTls, TLSSocket } = require('node/tls/socket');

const DEFAULT_HANDSHAKE_TIMEOUT_MS = 120_000;

const kContext = Symbol('context');
/** `{ pattern, context }` for each `addContext`. */
const kNamedContexts = Symbol('namedContexts');
const kHandshakeTimeout = Symbol('handshakeTimeout');

function Server(given, onSecureConnection) {
  if (!(this instanceof Server)) return new Server(given, onSecureConnection);
  const listener = typeof given === 'function' ? given : onSecureConnection;
  const options = typeof given === 'function' ? {} : (given ?? {});
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  refuseConflict(options);
  this.requestCert = options.requestCert === true;
  this.rejectUnauthorized = options.rejectUnauthorized !== false;
  this.ALPNCallback = options.ALPNCallback;
  convertALPNProtocols(options.ALPNProtocols, this);
  this.setSecureContext(options);
  this[kNamedContexts] = [];
  this[kHandshakeTimeout] = options.handshakeTimeout || DEFAULT_HANDSHAKE_TIMEOUT_MS;
  validateNumber(this[kHandshakeTimeout], 'options.handshakeTimeout');
  if (options.SNICallback) validateFunction(options.SNICallback, 'options.SNICallback');
  this._SNICallback = options.SNICallback || ((name, callback) => callback(null, contextNamed(this, name)));
  NetServer.call(this, options, startHandshake);
  if (listener) this.on('secureConnection', listener);
}
Object.setPrototypeOf(Server.prototype, NetServer.prototype);
Object.setPrototypeOf(Server, NetServer);

/** The one added last wins. */
const contextNamed = (server, name) => server[kNamedContexts].findLast(({ pattern }) => pattern.test(name))?.context;

function isAcceptable(server, socket) {
  if (!server.requestCert) return true;
  const { layer, credentials } = socket[kTls];
  const error = layer.chainError(credentials.trust);
  socket.authorized = error === null;
  socket.authorizationError = error?.code ?? null;
  return error === null || !server.rejectUnauthorized;
}

function startHandshake(transport) {
  const socket = new TLSSocket(transport, {
    isServer: true,
    secureContext: this[kContext],
    requestCert: this.requestCert,
    rejectUnauthorized: this.rejectUnauthorized,
    ALPNProtocols: this.ALPNProtocols,
    ALPNCallback: this.ALPNCallback,
    SNICallback: this._SNICallback,
    pauseOnConnect: this.pauseOnConnect,
    highWaterMark: this.highWaterMark,
  });
  socket.server = this;
  const timer = setTimeout(timeOut, this[kHandshakeTimeout], socket).unref();
  let hasReported = false;
  const report = (error) => {
    clearTimeout(timer);
    if (hasReported) return;
    hasReported = true;
    this.emit('tlsClientError', error, socket);
  };
  const reportHangUp = () => report(Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' }));
  socket.on('error', report).on('close', reportHangUp);
  socket[kTls].judge = () => {
    clearTimeout(timer);
    if (!isAcceptable(this, socket)) return void socket.destroy();
    socket.off('error', report).off('close', reportHangUp);
    socket[kTls].layer.admitPeer();
    socket.secureConnecting = false;
    this.emit('secureConnection', socket);
  };
}

function timeOut(socket) {
  socket.destroy(codedError(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
}

Object.assign(Server.prototype, {
  setSecureContext(options) {
    validateObject(options, 'options');
    this[kContext] = new SecureContext({ ...options, honorCipherOrder: options.honorCipherOrder ?? true });
  },

  addContext(servername, context) {
    if (!servername) {
      throw codedError(
        Error,
        'ERR_TLS_REQUIRED_SERVER_NAME',
        '"servername" is required parameter for Server.addContext',
      );
    }
    const pattern = new RegExp(`^${servername.split('*').map(RegExp.escape).join('[^.]*')}$`, 'i');
    this[kNamedContexts].push({
      pattern,
      context: context instanceof SecureContext ? context : new SecureContext(context),
    });
  },

  getTicketKeys() {
    return this[kContext].context.getTicketKeys();
  },

  setTicketKeys(keys) {
    this[kContext].context.setTicketKeys(keys);
  },

  // A cluster hands its first worker's keys to the others, so that any of them can resume a session.
  _getServerData() {
    return { ticketKeys: this.getTicketKeys().toString('hex') };
  },

  _setServerData(data) {
    if (data?.ticketKeys) this.setTicketKeys(Uint8Array.fromHex(data.ticketKeys));
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'secureConnection') socket.destroy(error);
    else NetServer.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, socket);
  },
});

module.exports = { Server };
