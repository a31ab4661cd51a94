// node:dgram: UDP sockets.

const { codedError, invalidArgType, invalidArgValue } = require('runtime/errors');
const { addressError, errnoError } = require('runtime/errors/system');
const { ipVersion } = require('runtime/socket/address');
const {
  validateAbortSignal,
  validateFunction,
  validateNumber,
  validateObject,
  validateString,
  validateUint32,
} = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { asBuffer, outOfBounds } = require('node/buffer/create');
const { DatagramHandle } = require('node/dgram/handle');
const { kState, State } = require('node/dgram/state');
const { channel } = require('node/diagnostics_channel');
const EventEmitter = require('node/events');
const { blockListOf, portOf } = require('node/net/arguments');

const EBADF = -9;
const MESSAGE_TYPES = ['Buffer', 'TypedArray', 'DataView', 'string'];

const createdSockets = channel('udp.socket');

const alreadyConnected = () => codedError(Error, 'ERR_SOCKET_DGRAM_IS_CONNECTED', 'Already connected');
const alreadyBound = () => codedError(Error, 'ERR_SOCKET_ALREADY_BOUND', 'Socket is already bound');
const remotePortOf = (port) => portOf(port, 'Port', 1);
const isMessage = (value) => typeof value === 'string' || ArrayBuffer.isView(value);

function optionsOf(given) {
  const options = typeof given === 'object' && given !== null ? { ...given, type: given.type } : { type: given };
  for (const name of ['recvBufferSize', 'sendBufferSize']) {
    if (options[name]) validateUint32(options[name], `options.${name}`);
  }
  for (const name of ['receiveBlockList', 'sendBlockList']) blockListOf(options, name);
  if (options.lookup !== undefined) validateFunction(options.lookup, 'lookup');
  if (options.type !== 'udp4' && options.type !== 'udp6') {
    throw codedError(TypeError, 'ERR_SOCKET_BAD_TYPE', 'Bad socket type specified. Valid types are: udp4, udp6');
  }
  validateAbortSignal(options.signal, 'options.signal');
  return options;
}

function Socket(given, onMessage) {
  EventEmitter.call(this);
  const options = optionsOf(given);
  const state = new State(this, options);
  this.type = options.type;
  this[kState] = state;
  if (typeof onMessage === 'function') this.on('message', onMessage);
  const { signal } = options;
  if (signal?.aborted) this.close();
  else if (signal)
    this.once(
      'close',
      require('runtime/event/on-abort').onAbort(signal, () => state.handle && this.close()),
    );
  createdSockets.publish({ socket: this });
}
Object.setPrototypeOf(Socket.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Socket, EventEmitter);

function bytesOf(message) {
  if (typeof message === 'string') return Buffer.from(message);
  if (!ArrayBuffer.isView(message)) throw invalidArgType('buffer', MESSAGE_TYPES, message);
  return asBuffer(message);
}

function datagramOf(message) {
  if (!Array.isArray(message)) return bytesOf(message);
  if (!message.every(isMessage)) throw invalidArgType('buffer list arguments', MESSAGE_TYPES, message);
  return Buffer.concat(message.map(bytesOf));
}

function partOf(message, offset, length) {
  const bytes = bytesOf(message);
  const [start, end] = [offset >>> 0, (offset >>> 0) + (length >>> 0)];
  if (end <= bytes.length) return bytes.subarray(start, end);
  throw outOfBounds(start > bytes.length ? 'offset' : 'length');
}

/** Reads `(message, [offset, length], [port], [host], [callback])`. A connected socket takes no port or host. */
function sendArgumentsOf(isConnected, message, rest) {
  const hasRange = isConnected ? typeof rest[1] === 'number' : rest[3] || (rest[2] && typeof rest[2] !== 'function');
  const bytes = hasRange ? partOf(message, rest[0], rest[1]) : datagramOf(message);
  const tail = hasRange ? rest.slice(2) : rest;
  const callbackAt = tail.findIndex((value) => typeof value === 'function');
  const [port, host] = callbackAt < 0 ? tail : tail.slice(0, callbackAt);
  const callback = tail[callbackAt];
  if (isConnected) {
    if (hasRange ? port || host : rest[2] || rest[3]) throw alreadyConnected();
    return { bytes, port: 0, host: undefined, callback };
  }
  const checkedPort = remotePortOf(port);
  if (host != null) validateString(host, 'address');
  return { bytes, port: checkedPort, host, callback };
}

/** `address` is undefined on a connected socket. */
function transmit(state, { bytes, port, host, callback }, address) {
  const refusal = address && state.refusalOf(address);
  if (refusal) return callback && process.nextTick(callback, refusal);
  const report = (errno) =>
    errno === 0 ? callback?.(null, bytes.length) : callback?.(addressError(errno, 'send', host, port));
  const errno = state.handle.send(bytes, address, port, report);
  if (errno !== undefined && callback) process.nextTick(report, errno);
}

function resolveAndTransmit(state, request) {
  state.resolve(request.host, (error, address) => {
    if (!error) transmit(state, request, address);
    else if (request.callback) process.nextTick(request.callback, error);
    else process.nextTick(() => state.socket.emit('error', error));
  });
}

function connectTo(state, host, port, callback) {
  const { socket } = state;
  state.resolve(host, (lookupError, address) => {
    let error = lookupError || state.refusalOf(address);
    const errno = error ? 0 : state.handle.setPeer(address, port);
    if (errno !== 0) error = addressError(errno, 'connect', host, port);
    state.peer = error ? 'none' : 'connected';
    process.nextTick(() => {
      if (!error) return socket.emit('connect');
      if (!callback) return socket.emit('error', error);
      socket.removeListener('connect', callback);
      callback(error);
    });
  });
}

function connectedHandleOf(state) {
  const handle = state.running();
  if (state.peer !== 'connected') throw codedError(Error, 'ERR_SOCKET_DGRAM_NOT_CONNECTED', 'Not connected');
  return handle;
}

function numericAddressOf(address, name, method) {
  validateString(address, name);
  if (ipVersion(address) !== 0) return address;
  throw invalidArgValue(name, address, `must be a numeric IP address, since ${method} looks up no names`);
}

/** Calls `callback` when the socket listens, unless it fails first. */
function awaitListening(socket, callback) {
  function onListening() {
    stopWaiting();
    callback.call(socket);
  }
  function stopWaiting() {
    socket.removeListener(EventEmitter.errorMonitor, stopWaiting).removeListener('listening', onListening);
  }
  socket.on(EventEmitter.errorMonitor, stopWaiting).on('listening', onListening);
}

Object.assign(Socket.prototype, require('node/dgram/settings'), {
  bind(...args) {
    const state = this[kState];
    state.running();
    if (state.binding !== 'unbound') throw alreadyBound();
    state.binding = 'binding';
    if (typeof args.at(-1) === 'function') awaitListening(this, args.pop());
    const [first, host] = args;
    const options = typeof first === 'object' && first !== null ? first : { port: first, address: host };
    if (options instanceof DatagramHandle) state.bindHandle(options);
    else if (Number.isInteger(options.fd) && options.fd > 0) state.bindDescriptor(options.fd | 0, options.exclusive);
    else state.bindAddress(options.address, options.port || 0, options.exclusive);
    return this;
  },

  connect(givenPort, second, third) {
    const state = this[kState];
    const port = remotePortOf(givenPort);
    const [host = '', callback] = typeof second === 'function' ? ['', second] : [second, third];
    validateString(host, 'address');
    if (state.peer !== 'none') throw alreadyConnected();
    state.peer = 'connecting';
    if (callback) this.once('connect', callback);
    state.whenBound(() => connectTo(state, host, port, callback));
  },

  bindSync(options = {}) {
    const state = this[kState];
    state.running();
    validateObject(options, 'options');
    if (state.binding !== 'unbound') throw alreadyBound();
    const port = portOf(options.port ?? 0, 'options.port');
    state.bindNow(numericAddressOf(options.address || state.addresses.any, 'options.address', 'bindSync'), port);
    return this.address();
  },

  connectSync(givenPort, host) {
    const state = this[kState];
    const handle = state.running();
    const port = remotePortOf(givenPort);
    if (state.peer !== 'none') throw alreadyConnected();
    const address = (host ?? '') === '' ? state.addresses.loopback : numericAddressOf(host, 'address', 'connectSync');
    if (state.binding !== 'bound') this.bindSync();
    const refusal = state.refusalOf(address);
    if (refusal) throw refusal;
    const errno = handle.setPeer(address, port);
    if (errno !== 0) throw addressError(errno, 'connect', address, port);
    state.peer = 'connected';
    process.nextTick(() => state.handle !== null && this.emit('connect'));
  },

  disconnect() {
    const errno = connectedHandleOf(this[kState]).setPeer(undefined);
    if (errno !== 0) throw errnoError(errno, 'connect');
    this[kState].peer = 'none';
  },

  send(message, ...rest) {
    const state = this[kState];
    const isConnected = state.peer === 'connected';
    const request = sendArgumentsOf(isConnected, message, rest);
    state.running();
    if (isConnected) transmit(state, request, undefined);
    else state.whenBound(() => resolveAndTransmit(state, request));
  },

  sendto(message, offset, length, port, host, callback) {
    for (const [name, value] of Object.entries({ offset, length, port })) validateNumber(value, name);
    validateString(host, 'address');
    this.send(message, offset, length, port, host, callback);
  },

  close(callback) {
    const state = this[kState];
    if (typeof callback === 'function') this.on('close', callback);
    if (state.waiting !== null) {
      state.waiting.push(() => this.close());
      return this;
    }
    state.running().close();
    state.handle = null;
    process.nextTick(() => this.emit('close'));
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this[kState].handle !== null) await new Promise((resolve) => this.close(resolve));
  },

  address() {
    const endpoint = this[kState].running().localEndpoint();
    if (endpoint === undefined) throw errnoError(EBADF, 'getsockname');
    return endpoint;
  },

  remoteAddress() {
    return connectedHandleOf(this[kState]).peerEndpoint();
  },

  ref() {
    this[kState].handle?.ref();
    return this;
  },

  unref() {
    this[kState].handle?.unref();
    return this;
  },
});

module.exports = { createSocket: (options, onMessage) => new Socket(options, onMessage), Socket };
