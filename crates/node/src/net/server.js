// net.Server: listens on a port, a path or a descriptor, and makes a Socket of each connection.

const { codedError, invalidArgType, invalidArgValue } = require('runtime/errors');
const { addressError, errnoError, errnoMessage, errnoName } = require('runtime/errors/system');
const { StreamHandle } = require('runtime/socket');
const { ipVersion } = require('runtime/socket/address');
const { validateAbortSignal, validateNumber } = require('runtime/validate');
const role = require('node/cluster/role');
const { channel, tracingChannel } = require('node/diagnostics_channel');
const EventEmitter = require('node/events');
const {
  blockListOf,
  isPath,
  keepAliveDelayOf,
  normalizeArguments,
  onAbortUntilClose,
  portOf,
} = require('node/net/arguments');
const { kLink } = require('node/net/link');
const { Socket } = require('node/net/socket');

const DEFAULT_BACKLOG = 511;
const EADDRINUSE = -98;
const EINVAL = -22;

/** Counts calls of `listen` and `close`, so that a lookup can tell that it has been overtaken. */
const kEpoch = Symbol('epoch');
const kHandsDownNoDelay = Symbol('handsDownNoDelay');

const serverSockets = channel('net.server.socket');
const listenTrace = tracingChannel('net.server.listen');

function Server(given, onConnection) {
  if (!(this instanceof Server)) return new Server(given, onConnection);
  EventEmitter.call(this);
  const listener = typeof given === 'function' ? given : onConnection;
  const options = typeof given === 'function' ? {} : (given ?? {});
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  const { highWaterMark } = options;
  if (highWaterMark !== undefined) validateNumber(highWaterMark, 'options.highWaterMark');

  this._connections = 0;
  this._handle = null;
  this._unref = false;
  this[kEpoch] = 0;
  this[kHandsDownNoDelay] = false;
  this.allowHalfOpen = options.allowHalfOpen || false;
  this.pauseOnConnect = Boolean(options.pauseOnConnect);
  this.noDelay = Boolean(options.noDelay);
  this.keepAlive = Boolean(options.keepAlive);
  this.keepAliveInitialDelay = (keepAliveDelayOf(options) / 1000) | 0;
  this.highWaterMark = highWaterMark >= 0 ? highWaterMark : require('node/stream').getDefaultHighWaterMark(false);
  if (options.blockList) this.blockList = blockListOf(options);
  if (typeof listener === 'function') this.on('connection', listener);
}
Object.setPrototypeOf(Server.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Server, EventEmitter);

/** `listen EADDRINUSE: address already in use 127.0.0.1:80` */
function listenError(errno, address, port) {
  const code = errnoName(errno);
  const place = address ? ` ${address}${port > 0 ? `:${port}` : ''}` : '';
  const error = new Error(`listen ${code}: ${errnoMessage(errno)}${place}`);
  return Object.assign(error, { code, errno, syscall: 'listen', address }, port ? { port } : null);
}

/** `errno` is the outcome of binding `handle`. */
function startListening(server, handle, errno, { backlog, address, port }) {
  const outcome = errno || handle.listen(backlog);
  if (outcome !== 0) {
    handle.close();
    const error = listenError(outcome, address ?? (port >= 0 && port !== null ? '::' : null), port);
    listenTrace.error.publish({ server, error });
    return process.nextTick(() => server.emit('error', error));
  }
  server._handle = handle;
  handle.owner = server;
  handle.onConnection = onConnection;
  // Linux copies this option to each accepted socket, which spares a system call on every one.
  server[kHandsDownNoDelay] = server.noDelay && handle.setNoDelay?.(true) === 0;
  if (server._unref) handle.unref();
  listenTrace.asyncEnd.publish({ server });
  process.nextTick(() => server._handle && server.emit('listening'));
}

/** With no address, on all of IPv6 and IPv4 together, or on IPv4 where there is no IPv6. */
function bindPort(handle, address, port, { ipv6Only, reusePort }) {
  const bind = (to) => handle.bind(to, port, ipv6Only === true, reusePort === true);
  const errno = bind(address ?? '::');
  return address !== null || errno === 0 || errno === EADDRINUSE ? errno : bind('0.0.0.0');
}

function bindPath(handle, path, { readableAll, writableAll }) {
  const errno = handle.bindPath(path);
  const addedMode = (readableAll === true ? 0o444 : 0) | (writableAll === true ? 0o222 : 0);
  if (errno !== 0 || addedMode === 0) return errno;
  const fs = require('node/fs');
  fs.chmodSync(path, fs.statSync(path).mode | addedMode);
  return 0;
}

/** A place is a descriptor, a port with an address or null, or a path as its address with -1 for a port. */
function bindPlace(handle, { fd, address, port, flags }) {
  if (fd >= 0) return handle.open(fd) === 0 ? 0 : EINVAL;
  return port >= 0 ? bindPort(handle, address, port, flags) : bindPath(handle, address, flags);
}

function listenThroughPrimary(server, place) {
  const epoch = server[kEpoch];
  require('node/cluster')._getServer(server, place, (errno, handle) => {
    if (server[kEpoch] !== epoch) handle?.close();
    else if (errno === 0) startListening(server, handle, 0, place);
    else server.emit('error', addressError(errno, 'bind', place.address, place.port));
  });
}

function listenAt(server, { address = null, port = null, fd, addressType = null }, options, backlog) {
  const { ipv6Only, reusePort, readableAll, writableAll } = options;
  const place = { address, port, fd, addressType, backlog, flags: { ipv6Only, reusePort, readableAll, writableAll } };
  if (role.isWorker && !options.exclusive && reusePort !== true) return listenThroughPrimary(server, place);
  const handle = new StreamHandle();
  startListening(server, handle, bindPlace(handle, place), place);
}

function listenOnHost(server, port, options, backlog) {
  const epoch = server[kEpoch];
  const { host } = options;
  function listenOn(address) {
    if (server[kEpoch] === epoch)
      listenAt(server, { address, port, addressType: ipVersion(address) }, options, backlog);
  }
  if (typeof host === 'string' && ipVersion(host) !== 0) return process.nextTick(listenOn, host);
  require('node/dns').lookup(host, { all: true }, (error, entries) => {
    // A link-local address is of no use without its zone.
    if (!error) listenOn((entries.find(({ address }) => !/^fe[89ab].:/i.test(address)) ?? entries[0]).address);
    else if (server[kEpoch] === epoch) server.emit('error', error);
  });
}

function listenOnPath(server, options, backlog) {
  const { path, readableAll, writableAll } = options;
  if ((readableAll === true || writableAll === true) && path[0] === '\0') {
    const reason = 'can not set readableAll or writableAll to true when path is abstract unix socket';
    throw invalidArgValue('options', options, reason);
  }
  server._pipeName = path;
  listenAt(server, { address: path, port: -1, addressType: -1 }, options, backlog);
}

function isRefused(server, handle) {
  if (server.maxConnections != null && server._connections >= server.maxConnections) {
    const [local, peer] = [handle.localEndpoint(), handle.peerEndpoint()];
    const details = local && {
      __proto__: null,
      localAddress: local.address,
      localPort: local.port,
      localFamily: local.family,
      remoteAddress: peer?.address,
      remotePort: peer?.port,
      remoteFamily: peer?.family,
    };
    server.emit('drop', details);
    return true;
  }
  const peer = server.blockList && handle.peerEndpoint();
  return Boolean(peer) && server.blockList.check(peer.address, peer.family);
}

function onConnection(errno) {
  const server = this.owner;
  if (errno !== 0) return void server.emit('error', errnoError(errno, 'accept'));
  const handle = this.accept();
  if (isRefused(server, handle)) return handle.close();
  const socket = new Socket({
    handle,
    allowHalfOpen: server.allowHalfOpen,
    pauseOnCreate: server.pauseOnConnect,
    highWaterMark: server.highWaterMark,
  });
  socket[kLink].noDelay = server[kHandsDownNoDelay];
  socket.setNoDelay(Boolean(server.noDelay));
  if (server.keepAlive) socket.setKeepAlive(true, server.keepAliveInitialDelay * 1000);
  server._connections++;
  socket.server = server;
  socket._server = server;
  server.emit('connection', socket);
  serverSockets.publish({ socket });
}

const backlogOf = (value) => (Number(value) > 0 ? Math.min(Math.trunc(value), 2 ** 31 - 1) : 0);

const members = {
  listen(...args) {
    const [given, onListening] = normalizeArguments(args);
    if (this._handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    listenTrace.asyncStart.publish({ server: this, options: given });
    if (onListening) this.once('listening', onListening);
    const options = given._handle || given.handle || given;
    const backlog = backlogOf(options.backlog) || backlogOf(args[1]) || backlogOf(args[2]) || DEFAULT_BACKLOG;
    this[kEpoch]++;
    validateAbortSignal(options.signal, 'options.signal');
    if (options.signal) onAbortUntilClose(options.signal, this, () => this.close());

    const takesAnyPort =
      args.length === 0 || typeof args[0] === 'function' || ('port' in options && options.port == null);
    const port = takesAnyPort ? 0 : options.port;
    if (options instanceof StreamHandle) startListening(this, options, 0, { backlog, address: null, port: -1 });
    else if (typeof options.fd === 'number' && options.fd >= 0)
      listenAt(this, { fd: options.fd | 0 }, options, backlog);
    else if (typeof port === 'number' || typeof port === 'string') {
      if (options.host) listenOnHost(this, portOf(port, 'options.port'), options, backlog);
      else listenAt(this, { port: portOf(port, 'options.port'), addressType: 4 }, options, backlog);
    } else if (options.path && isPath(options.path)) listenOnPath(this, options, backlog);
    else if ('port' in options || 'path' in options) throw invalidArgValue('options', options);
    else throw invalidArgValue('options', options, 'must have the property "port" or "path"');
    return this;
  },

  get listening() {
    return Boolean(this._handle);
  },

  address() {
    return this._handle?.localEndpoint() ?? this._pipeName ?? null;
  },

  getConnections(callback) {
    process.nextTick(callback, null, this._connections);
    return this;
  },

  close(callback) {
    this[kEpoch]++;
    if (typeof callback === 'function') {
      const report = () => callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : report);
    }
    this._handle?.close();
    this._handle = null;
    this._emitCloseIfDrained();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (!this._handle) return;
    await new Promise((resolve, reject) => this.close((error) => (error ? reject(error) : resolve())));
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) process.nextTick(() => this.emit('close'));
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },
};
Object.defineProperties(Server.prototype, Object.getOwnPropertyDescriptors(members));

module.exports = { bindPlace, Server };
