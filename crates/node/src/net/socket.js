// net.Socket: a Duplex over a stream handle.

const { codedError, invalidArgType, invalidArgValue, outOfRange } = require('runtime/errors');
const { errnoError } = require('runtime/errors/system');
const { validateFunction, validateInt32, validateNumber } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { blockListOf, keepAliveDelayOf } = require('node/net/arguments');
const {
  applyOptions,
  attachHandle,
  handleOfDescriptor,
  kLink,
  Link,
  noteActivity,
  settleWrite,
  writeChunk,
} = require('node/net/link');
const { Duplex } = require('node/stream');
const { clearTimeout, setTimeout } = require('node/timers');

const ENOTCONN = -107;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const OBJECT_MODES = ['objectMode', 'readableObjectMode', 'writableObjectMode'];
const NO_OPTIONS = Object.freeze({});

const socketClosed = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
const toSeconds = (milliseconds) => Math.max((milliseconds / 1000) | 0, 0);

function streamOptionsOf(options) {
  for (let i = 0; i < OBJECT_MODES.length; i++) {
    const name = OBJECT_MODES[i];
    if (options[name]) throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  return {
    allowHalfOpen: Boolean(options.allowHalfOpen),
    readable: options.readable,
    writable: options.writable,
    highWaterMark: options.highWaterMark,
    readableHighWaterMark: options.readableHighWaterMark,
    writableHighWaterMark: options.writableHighWaterMark,
    encoding: options.encoding,
    defaultEncoding: options.defaultEncoding,
    captureRejections: options.captureRejections,
    signal: options.signal,
    decodeStrings: false,
    // 'close' comes from the closing phase, with an argument.
    emitClose: false,
  };
}

function linkOf(options) {
  const link = new Link();
  const keepAliveDelay = keepAliveDelayOf(options);
  const { onread, typeOfService } = options;
  link.noDelay = Boolean(options.noDelay);
  if (options.keepAlive) link.keepAlive = [true, toSeconds(keepAliveDelay)];
  if (typeOfService !== undefined) validateInt32(typeOfService, 'options.typeOfService', 0, 255);
  link.typeOfService = typeOfService;
  link.blockList = blockListOf(options);
  const hasBuffer = onread?.buffer instanceof Uint8Array || typeof onread?.buffer === 'function';
  if (hasBuffer && typeof onread.callback === 'function') link.onread = onread;
  return link;
}

function Socket(given) {
  if (!(this instanceof Socket)) return new Socket(given);
  const options = typeof given === 'number' ? { fd: given } : (given ?? NO_OPTIONS);
  const streamOptions = streamOptionsOf(options);
  this[kLink] = linkOf(options);
  this._handle = null;
  this.connecting = false;
  this._hadError = false;
  this._parent = null;
  this._host = null;
  this.server = null;
  this._server = null;
  Duplex.call(this, streamOptions);
  this.on('end', refuseLateWrites);

  if (!options.handle && options.fd === undefined) return;
  if (!options.handle) validateInt32(options.fd, 'fd', 0);
  attachHandle(this, options.handle || handleOfDescriptor(options.fd));
  applyOptions(this[kLink], this._handle);
  if (options.readable === false) return;
  if (options.pauseOnCreate) this.readableFlowing = false;
  else if (!options.manualStart) this.read(0);
}
Object.setPrototypeOf(Socket.prototype, Duplex.prototype);
Object.setPrototypeOf(Socket, Duplex);

function refuseLateWrites() {
  if (!this.allowHalfOpen) this.write = writeAfterPeerEnded;
}

function writeAfterPeerEnded(chunk, encoding, callback) {
  if (!this.writableEnded) return Duplex.prototype.write.call(this, chunk, encoding, callback);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  const report = typeof encoding === 'function' ? encoding : callback;
  if (typeof report === 'function') process.nextTick(report, error);
  this.destroy(error);
  return false;
}

function writeOnceConnected(socket, chunks, callback) {
  const link = socket[kLink];
  function giveUp() {
    const message = 'Socket closed before the connection was established';
    callback(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
  }
  link.earlyChunks = chunks;
  socket.once('close', giveUp).once('connect', () => {
    socket.off('close', giveUp);
    link.earlyChunks = null;
    writeChunks(socket, chunks, callback);
  });
}

function writeChunks(socket, chunks, callback) {
  if (socket.connecting) return writeOnceConnected(socket, chunks, callback);
  const handle = socket._handle;
  if (!handle) return callback(socketClosed());
  noteActivity(socket);
  let status = 0;
  for (let i = 0; i < chunks.length && status >= 0; i++) {
    status = writeChunk(handle, chunks[i].chunk, chunks[i].encoding, i + 1 < chunks.length);
  }
  settleWrite(socket[kLink], status, callback);
}

function startReading(socket) {
  const handle = socket._handle;
  if (!handle || handle.reading || socket.connecting) return;
  const errno = handle.readStart();
  if (errno < 0) socket.destroy(errnoError(errno, 'read'));
}

function closeHandle(socket, hadError) {
  const link = socket[kLink];
  const handle = socket._handle;
  link.bytesRead = handle.bytesRead;
  link.bytesWritten = handle.bytesWritten;
  link.localEndpoint = undefined;
  socket._handle = null;
  const errno = link.resetsOnClose ? handle.resetOnClose() : 0;
  handle.close(() => socket.emit('close', hadError));
  if (errno !== 0) socket.emit('error', errnoError(errno, 'reset'));
}

function localEndpoint(socket) {
  const link = socket[kLink];
  link.localEndpoint ??= socket._handle?.localEndpoint();
  return link.localEndpoint;
}

function peerEndpoint(socket) {
  const link = socket[kLink];
  if (!socket.connecting) link.peerEndpoint ??= socket._handle?.peerEndpoint();
  return link.peerEndpoint;
}

function timeoutOf(milliseconds) {
  validateNumber(milliseconds, 'msecs');
  if (!(milliseconds >= 0 && milliseconds < Infinity)) {
    throw outOfRange('msecs', 'a non-negative finite number', milliseconds);
  }
  if (milliseconds > LONGEST_TIMEOUT_MS) {
    const problem = `${milliseconds} does not fit into a 32-bit signed integer.`;
    process.emitWarning(`${problem}\nTimer duration was truncated to ${LONGEST_TIMEOUT_MS}.`, 'TimeoutOverflowWarning');
  }
  return Math.min(milliseconds, LONGEST_TIMEOUT_MS);
}

const fireTimeout = (socket) => socket._onTimeout();
const sizeOfChunks = (chunks) =>
  chunks.reduce((sum, { chunk, encoding }) => sum + Buffer.byteLength(chunk, encoding), 0);

function callWhenOpen(socket, method) {
  if (socket._handle) socket._handle[method]();
  else socket.once('connect', socket[method]);
  return socket;
}

const members = {
  connect(...args) {
    require('node/net/connecting').connectSocket(this, args);
    if (this.write === writeAfterPeerEnded) delete this.write;
    return this;
  },

  _read() {
    if (this.connecting || !this._handle) this.once('connect', () => startReading(this));
    else startReading(this);
  },

  // With the `onread` option nothing is buffered, so these three drive the handle themselves.
  read(size) {
    if (this[kLink].onread !== null) startReading(this);
    return Duplex.prototype.read.call(this, size);
  },

  resume() {
    if (this[kLink].onread !== null) startReading(this);
    return Duplex.prototype.resume.call(this);
  },

  pause() {
    if (this[kLink].onread !== null && !this.connecting) this._handle?.readStop();
    return Duplex.prototype.pause.call(this);
  },

  _write(chunk, encoding, callback) {
    if (this.connecting || !this._handle) return writeChunks(this, [{ chunk, encoding }], callback);
    noteActivity(this);
    settleWrite(this[kLink], writeChunk(this._handle, chunk, encoding, false), callback);
  },

  _writev(chunks, callback) {
    writeChunks(this, chunks, callback);
  },

  _final(callback) {
    if (this.connecting) return void this.once('connect', () => this._final(callback));
    const errno = this._handle ? this._handle.shutdown() : ENOTCONN;
    if (errno === 0) this[kLink].afterShutdown = callback;
    else callback(errno === ENOTCONN ? undefined : errnoError(errno, 'shutdown'));
  },

  _destroy(error, callback) {
    this.connecting = false;
    for (let layer = this; layer !== null; layer = layer._parent) clearTimeout(layer[kLink].idleTimer);
    const hasHandle = Boolean(this._handle);
    if (hasHandle) closeHandle(this, Boolean(error));
    callback(error);
    if (!hasHandle) process.nextTick(() => this.emit('close', Boolean(error)));
    if (!this._server) return;
    this._server._connections--;
    this._server._emitCloseIfDrained?.();
  },

  end(chunk, encoding, callback) {
    Duplex.prototype.end.call(this, chunk, encoding, callback);
    return this;
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) return this.destroy(socketClosed());
    if (this.connecting ? this[kLink].isUnix : !localEndpoint(this)) {
      throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    }
    if (this.connecting) return this.once('connect', this.resetAndDestroy);
    this[kLink].resetsOnClose = true;
    return this.destroy();
  },

  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    this.timeout = milliseconds;
    const delay = timeoutOf(milliseconds);
    if (callback !== undefined) validateFunction(callback, 'callback');
    const link = this[kLink];
    if (link.idleTimer !== null) clearTimeout(link.idleTimer);
    link.idleTimer = delay === 0 ? null : setTimeout(fireTimeout, delay, this).unref();
    if (callback === undefined) return this;
    return delay === 0 ? this.off('timeout', callback) : this.once('timeout', callback);
  },

  _unrefTimer() {
    noteActivity(this);
  },

  _onTimeout() {
    const link = this[kLink];
    const queuedBytes = link.queuedBytes > 0 && this._handle ? this._handle.writeQueueSize : link.queuedBytes;
    if (queuedBytes === link.queuedBytes) return void this.emit('timeout');
    link.queuedBytes = queuedBytes;
    noteActivity(this);
  },

  setNoDelay(enable = true) {
    const link = this[kLink];
    if (link.noDelay === Boolean(enable)) return this;
    link.noDelay = Boolean(enable);
    this._handle?.setNoDelay?.(link.noDelay);
    return this;
  },

  setKeepAlive(enable, initialDelay, interval, count) {
    if (typeof enable === 'object' && enable !== null) {
      return this.setKeepAlive(Boolean(enable.enable), enable.initialDelay, enable.interval, enable.count);
    }
    const link = this[kLink];
    const wanted = [
      Boolean(enable),
      toSeconds(initialDelay),
      interval === undefined ? undefined : toSeconds(interval),
      count === undefined ? undefined : Math.max(count | 0, 0),
    ];
    const current = link.keepAlive ?? [false, 0];
    if (wanted.every((value, i) => value === current[i])) return this;
    link.keepAlive = wanted;
    this._handle?.setKeepAlive?.(...wanted);
    return this;
  },

  setTypeOfService(value) {
    if (Number.isNaN(value)) throw invalidArgType('tos', 'number', value);
    validateInt32(value, 'tos', 0, 255);
    this[kLink].typeOfService = value;
    const errno = this._handle && !this.connecting ? this._handle.setTypeOfService(value) : 0;
    if (errno !== 0) throw errnoError(errno, 'setTypeOfService');
    return this;
  },

  getTypeOfService() {
    if (!this._handle || this.connecting) return this[kLink].typeOfService ?? 0;
    const value = this._handle.getTypeOfService();
    if (value < 0) throw errnoError(value, 'getTypeOfService');
    return value;
  },

  ref() {
    return callWhenOpen(this, 'ref');
  },

  unref() {
    return callWhenOpen(this, 'unref');
  },

  address() {
    return localEndpoint(this) ?? {};
  },

  get localAddress() {
    return localEndpoint(this)?.address;
  },

  get localPort() {
    return localEndpoint(this)?.port;
  },

  get localFamily() {
    return localEndpoint(this)?.family;
  },

  get remoteAddress() {
    return peerEndpoint(this)?.address;
  },

  get remotePort() {
    return peerEndpoint(this)?.port;
  },

  get remoteFamily() {
    return peerEndpoint(this)?.family;
  },

  get pending() {
    return !this._handle || this.connecting;
  },

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },

  get bytesRead() {
    return this._handle ? this._handle.bytesRead : this[kLink]?.bytesRead;
  },

  /** Counts what the stream still buffers too. */
  get bytesWritten() {
    const link = this[kLink];
    if (link === undefined) return undefined;
    const handedOver = this._handle ? this._handle.bytesWritten : link.bytesWritten;
    return handedOver + sizeOfChunks(link.earlyChunks ?? []) + sizeOfChunks(this.writableBuffer);
  },
};
Object.defineProperties(Socket.prototype, Object.getOwnPropertyDescriptors(members));

module.exports = { Socket };
