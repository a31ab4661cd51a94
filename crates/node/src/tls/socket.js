// tls.TLSSocket. Wrapping a net.Socket takes over its handle, so the ciphertext never passes through JS.

const { defineMissing } = require('node/missing');
const { codedError, invalidArgType, notImplemented } = require('runtime/errors');
const { StreamHandle } = require('runtime/socket');
const { opensslError, TlsLayer } = require('runtime/socket/tls');
const {
  validateBuffer,
  validateFunction,
  validateObject,
  validateString,
  validateUint32,
} = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { kLink } = require('node/net/link');
const { Socket } = require('node/net/socket');
const { optionValues } = require('node/process/options');
const { Duplex } = require('node/stream');
const { setImmediate } = require('node/timers');
const { GROUPS, SUITES } = require('node/tls/algorithms');
const { protocolNames, refuseConflict } = require('node/tls/alpn');
const { credentialsOf, SecureContext } = require('node/tls/context');

const kTls = Symbol('tls');

const MISSING_METHODS = 'enableTrace getFinished getPeerFinished getSharedSigalgs getTLSTicket setMaxSendFragment';

function checkedCredentials(context) {
  const credentials = credentialsOf(context);
  if (credentials === undefined)
    throw codedError(TypeError, 'ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext');
  return credentials;
}

function handleFor(transport) {
  if (!transport) return new StreamHandle();
  const isBare = transport instanceof Socket && transport._handle?.tls === null && transport.writableLength === 0;
  return isBare ? transport._handle : new (require('node/tls/carrier').CarriedHandle)(transport);
}

function TLSSocket(transport, given) {
  const options = { ...given };
  if (transport && !(transport instanceof Duplex) && typeof transport.write !== 'function') {
    throw invalidArgType('socket', ['net.Socket', 'stream.Duplex'], transport);
  }
  refuseConflict(options);
  if (options.isServer && options.SNICallback) validateFunction(options.SNICallback, 'options.SNICallback');
  const credentials = checkedCredentials(options.secureContext || new SecureContext(options));
  const protocols = protocolNames(options.ALPNProtocols).filter(Boolean);
  const handle = handleFor(transport);
  const layer = handle.tls ?? new TlsLayer(handle);
  // `judge` is how `tls.connect` and `tls.Server` decide on the peer. Without one, that is left to the program.
  // `onData` is the handle's, kept aside until TLS starts.
  this[kTls] = {
    layer,
    credentials,
    protocols,
    transport,
    onData: null,
    judge: null,
    earlierTickets: undefined,
    session: undefined,
  };
  this._tlsOptions = options;
  this._secureEstablished = false;
  this.secureConnecting = true;
  this.servername = null;
  this.alpnProtocol = null;
  this.authorized = false;
  this.authorizationError = null;
  this.encrypted = true;
  Socket.call(this, {
    handle,
    allowHalfOpen: transport ? transport.allowHalfOpen : options.allowHalfOpen,
    pauseOnCreate: options.pauseOnConnect,
    manualStart: true,
    highWaterMark: options.highWaterMark,
    onread: options.onread,
    signal: options.signal,
    blockList: options.blockList,
  });
  // What comes before TLS has started is not this socket's data.
  [this[kTls].onData, handle.onData] = [handle.onData, discard];
  layer.onHello = (servername, offered) => answerHello(this, servername, offered);
  layer.onEstablished = () => establish(this);
  layer.onTicket = () => announceTicket(this);
  if (options.session && !options.isServer) this.setSession(options.session);
  this.on('end', abandonHandshake);
  if (transport) followTransport(this, transport);
  if (options.isServer) this.on('error', reportEarlyError)._start();
}
Object.setPrototypeOf(TLSSocket.prototype, Socket.prototype);
Object.setPrototypeOf(TLSSocket, Socket);

function discard() {}

/** A client that fails its handshake must not bring a server down. Mail servers listen for this event. */
function reportEarlyError(error) {
  this.emit('_tlsError', error);
}

/** In TLS 1.3 each ticket is a session of its own. */
function announceTicket(socket) {
  if (socket.getProtocol() === 'TLSv1.3') socket[kTls].session = undefined;
  if (socket.listenerCount('session') > 0) socket.emit('session', socket.getSession());
}

function abandonHandshake() {
  if (!this._secureEstablished) this.destroy();
}

function followTransport(socket, transport) {
  transport.on('error', (error) => socket.destroy(error));
  const sharesHandle = transport._handle === socket._handle;
  // What a carrier delivered before it ended has yet to be read.
  transport.on('close', () => (sharesHandle || !transport.readableEnded) && socket.destroy());
  if (transport instanceof Socket) {
    socket._parent = transport;
    socket._host = transport._host;
    socket[kLink].noDelay = transport[kLink].noDelay;
    socket.connecting = transport.connecting || (!transport._handle && !transport.destroyed);
  }
  if (socket.connecting) {
    transport.once('connect', () => {
      socket.connecting = false;
      socket.emit('connect');
    });
  }
  process.nextTick(() => {
    if (transport.destroyed) socket.destroy();
    if (socket.destroyed) return;
    // The first bytes of the handshake may have been read already, or put back by a server that sniffs protocols.
    while (sharesHandle && transport.readableLength > 0) socket[kTls].layer.feed(Buffer.from(transport.read()));
    socket.read(0);
  });
}

/** The protocols for the server to choose from, given those that the client has offered. */
function chooseProtocols(socket, offered) {
  const { ALPNCallback } = socket._tlsOptions;
  if (!ALPNCallback || offered.length === 0) return socket[kTls].protocols;
  const chosen = ALPNCallback.call(socket, { servername: socket.servername, protocols: offered });
  // No client can offer an empty name, so this refuses the connection with the proper alert.
  if (chosen === undefined) return [''];
  if (offered.includes(chosen)) return [chosen];
  const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${offered.join(', ')})`;
  throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message);
}

function answerHello(socket, servername, offered) {
  const state = socket[kTls];
  const { SNICallback, requestCert, rejectUnauthorized } = socket._tlsOptions;
  let isAnswered = false;
  function answer(error, context) {
    if (isAnswered)
      return void socket.destroy(codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'));
    isAnswered = true;
    if (error || socket.destroyed) return void socket.destroy(error);
    if (context && !credentialsOf(context)) return void socket.destroy(new Error('Invalid SNI context'));
    if (context) state.credentials = credentialsOf(context);
    const protocols = chooseProtocols(socket, offered);
    state.layer.acceptHello(state.credentials.native, protocols, Boolean(requestCert), Boolean(rejectUnauthorized));
  }
  socket.servername = servername ?? false;
  try {
    if (servername && SNICallback) SNICallback.call(socket, servername, answer);
    else answer(null);
  } catch (error) {
    socket.destroy(error);
  }
}

const keyLogFile = optionValues('--tls-keylog').at(-1);

function reportSecrets(socket) {
  if (!keyLogFile && socket.listenerCount('keylog') === 0 && !socket.server?.listenerCount('keylog')) return;
  // A resumption derives a key for early data, of which there is never any.
  for (const text of socket[kTls].layer.takeKeyLog()) {
    if (text.startsWith('CLIENT_EARLY')) continue;
    const line = Buffer.from(text);
    if (keyLogFile) require('node/fs').appendFileSync(keyLogFile, line, { mode: 0o600 });
    socket.emit('keylog', line);
    socket.server?.emit('keylog', line, socket);
  }
}

function establish(socket) {
  const { layer, judge } = socket[kTls];
  reportSecrets(socket);
  socket.off('error', reportEarlyError);
  socket._secureEstablished = true;
  socket.alpnProtocol = layer.alpnProtocol;
  socket.servername ??= false;
  judge?.();
  if (socket.destroyed) return;
  socket.emit('secure');
  if (judge !== null) return;
  socket.secureConnecting = false;
  layer.admitPeer();
}

/** In Node a TLS write that the kernel takes at once still completes only in the check phase. */
function writeLate(callback, write) {
  let hasReturned = false;
  write((error) => (hasReturned || error ? callback(error) : setImmediate(callback)));
  hasReturned = true;
}

const describe = (der) =>
  require('runtime/socket/certificate').describeCertificate(der, (memory) => Buffer.from(memory));
const agreementOf = (socket) => (socket._handle ? socket[kTls].layer.agreement : undefined);

/** Each certificate with its `issuerCertificate`, a root being its own. */
function describePath(path) {
  const described = path.map(describe);
  described.forEach((certificate, i) => {
    const isRoot = JSON.stringify(certificate.subject) === JSON.stringify(certificate.issuer);
    if (i + 1 < described.length || isRoot) certificate.issuerCertificate = described[i + 1] ?? certificate;
  });
  return described[0];
}

const members = {
  /** A client says hello at the first of this call, a write and `end`. */
  _start() {
    const state = this[kTls];
    if (state.onData === null) return;
    [state.layer.handle.onData, state.onData] = [state.onData, null];
    if (this._tlsOptions.isServer) state.layer.startServer(state.credentials.native);
    else
      state.layer.startClient(state.credentials.native, this.servername || '', state.protocols, state.earlierTickets);
  },

  _write(chunk, encoding, callback) {
    this._start();
    writeLate(callback, (done) => Socket.prototype._write.call(this, chunk, encoding, done));
  },

  _writev(chunks, callback) {
    this._start();
    writeLate(callback, (done) => Socket.prototype._writev.call(this, chunks, done));
  },

  _final(callback) {
    this._start();
    Socket.prototype._final.call(this, callback);
  },

  _destroy(error, callback) {
    const { transport } = this[kTls];
    if (transport instanceof Socket) transport[kLink].resetsOnClose = this[kLink].resetsOnClose;
    if (transport) this[kLink].resetsOnClose = false;
    transport?.destroy?.();
    Socket.prototype._destroy.call(this, error, callback);
  },

  connect(...args) {
    // A fresh handle would carry this socket's data in the clear.
    if (this.destroyed && this._tlsOptions.signal?.aborted) return this;
    if (this.destroyed) throw notImplemented('Reconnecting a destroyed TLS socket');
    return Socket.prototype.connect.apply(this, args);
  },

  /** Database drivers that make their own TLSSocket call `ssl.verifyError()`. */
  get ssl() {
    const { layer, credentials } = this[kTls];
    return this._handle && { verifyError: () => layer.chainError(credentials.trust) };
  },

  setServername(name) {
    validateString(name, 'name');
    if (this._tlsOptions.isServer) {
      throw codedError(Error, 'ERR_TLS_SNI_FROM_SERVER', 'Cannot issue SNI from a TLS server-side socket');
    }
    this.servername = name;
  },

  /** Has effect while a server is answering a hello. */
  setKeyCert(options) {
    this[kTls].credentials = credentialsOf(options) ?? new SecureContext(options).context;
  },

  getPeerCertificate(detailed) {
    if (!this._handle) return null;
    const { layer, credentials } = this[kTls];
    const der = layer.peerCertificate;
    if (der === undefined) return {};
    return detailed ? describePath(layer.peerPath(credentials.trust)) : describe(der);
  },

  getCertificate() {
    if (!this._handle) return null;
    const der = this[kTls].layer.ownCertificate;
    return der === undefined ? {} : describe(der);
  },

  getPeerX509Certificate() {
    const { layer, credentials } = this[kTls];
    if (!this._handle || layer.peerCertificate === undefined) return undefined;
    return require('node/crypto/certificate').linkCertificates(layer.peerPath(credentials.trust));
  },

  getX509Certificate() {
    const der = this._handle ? this[kTls].layer.ownCertificate : undefined;
    return der && require('node/crypto/certificate').linkCertificates([der]);
  },

  getCipher() {
    const suite = SUITES.get(agreementOf(this)?.suite);
    if (suite === undefined) return this._handle ? undefined : null;
    return { name: suite.name, standardName: suite.standardName, version: suite.version };
  },

  getProtocol() {
    return this._handle ? (this.getCipher()?.version ?? 'TLSv1.3') : null;
  },

  getEphemeralKeyInfo() {
    if (!this._handle || this._tlsOptions.isServer) return null;
    const group = GROUPS.get(agreementOf(this)?.group);
    return group === undefined ? {} : { type: group.type, name: group.name, size: group.size };
  },

  isSessionReused() {
    return this._handle ? Boolean(agreementOf(this)?.isResumed) : null;
  },

  getSession() {
    if (!this._handle) return null;
    const tickets = this._secureEstablished ? this[kTls].layer.tickets : undefined;
    this[kTls].session ??= tickets && require('node/tls/sessions').nameSession(tickets);
    return this[kTls].session && Buffer.from(this[kTls].session);
  },

  setSession(session) {
    if (typeof session !== 'string') validateBuffer(session, 'session');
    this[kTls].earlierTickets = require('node/tls/sessions').ticketsOf(session);
  },

  /** TLS 1.3 has no such thing, and says so as OpenSSL does. */
  renegotiate(options, callback) {
    validateObject(options, 'options');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.destroyed) return undefined;
    if (this.getProtocol() !== 'TLSv1.3') throw notImplemented('Renegotiating TLS 1.2');
    if (callback) process.nextTick(callback, opensslError('wrong ssl version'));
    return false;
  },

  /** rustls never renegotiates, so it is always disabled. */
  disableRenegotiation() {},

  exportKeyingMaterial(length, label, context) {
    validateUint32(length, 'length', 1);
    validateString(label, 'label');
    if (context !== undefined) validateBuffer(context, 'context');
    if (!this._secureEstablished) {
      throw codedError(Error, 'ERR_TLS_INVALID_STATE', 'TLS socket connection must be securely established');
    }
    return Buffer.from(this[kTls].layer.exportKeyingMaterial(length, label, context));
  },
};
defineMissing(members, 'tlsSocket', MISSING_METHODS);
Object.defineProperties(TLSSocket.prototype, Object.getOwnPropertyDescriptors(members));

module.exports = { kTls, TLSSocket };
