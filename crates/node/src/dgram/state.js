// What a dgram.Socket knows, and how it gets bound: by itself, on a given descriptor, or through a cluster's primary.

const { codedError } = require('runtime/errors');
const { addressError, errnoError } = require('runtime/errors/system');
const role = require('node/cluster/role');
const { DatagramHandle } = require('node/dgram/handle');

const kState = Symbol('state');
const ADDRESSES = {
  udp4: { family: 4, any: '0.0.0.0', loopback: '127.0.0.1' },
  udp6: { family: 6, any: '::', loopback: '::1' },
};

class State {
  /** 'unbound', 'binding' or 'bound'. */
  binding = 'unbound';
  /** 'none', 'connecting' or 'connected'. */
  peer = 'none';
  /** What waits for the socket to be bound, or null. */
  waiting = null;
  /** Null once closed. */
  handle = new DatagramHandle();

  constructor(socket, options) {
    this.socket = socket;
    this.options = options;
    this.addresses = ADDRESSES[options.type];
  }

  /** The handle, unless the socket has been closed. */
  running() {
    if (this.handle === null) throw codedError(Error, 'ERR_SOCKET_DGRAM_NOT_RUNNING', 'Not running');
    return this.handle;
  }

  /** Calls `callback(error, address)`, unless the socket has been closed by then. */
  resolve(host, callback) {
    const lookup = this.options.lookup ?? require('node/dns').lookup;
    lookup(host || this.addresses.loopback, this.addresses.family, (error, address) => {
      if (this.handle !== null) callback(error, address);
    });
  }

  /** Binds to any port first, if nothing has asked for one. */
  whenBound(action) {
    if (this.binding === 'unbound') this.socket.bind({ port: 0, exclusive: true }, null);
    if (this.binding === 'bound') return action();
    this.waiting ??= [];
    this.waiting.push(action);
  }

  bindAddress(host, port, isExclusive) {
    this.resolve(host || this.addresses.any, (error, address) => {
      if (error) return this.#fail(error);
      const { type, ipv6Only, reuseAddr, reusePort } = this.options;
      const settle = (errno) => (errno ? this.#fail(addressError(errno, 'bind', address, port)) : this.#start());
      if (!role.isWorker || isExclusive || reusePort)
        return settle(this.handle.bind(address, port & 0xffff, this.options));
      this.#share({ address, port, addressType: type, fd: -1, flags: { ipv6Only, reuseAddr } }, settle);
    });
  }

  /** With no lookup, and never through a cluster's primary. */
  bindNow(address, port) {
    const errno = this.handle.bind(address, port, this.options);
    if (errno !== 0) throw addressError(errno, 'bind', address, port);
    this.#startReceiving();
    process.nextTick(() => this.handle !== null && this.socket.emit('listening'));
  }

  bindDescriptor(fd, isExclusive) {
    if (role.isWorker && !isExclusive) {
      const place = { address: null, port: null, addressType: this.options.type, fd, flags: {} };
      return this.#share(place, (errno) => (errno ? this.#fail(errnoError(errno, 'open')) : this.#start()));
    }
    const kind = native('socket').descriptorKind(fd);
    if (kind !== 'UDP') throw codedError(TypeError, 'ERR_INVALID_FD_TYPE', `Unsupported fd type: ${kind}`);
    const errno = this.handle.open(fd);
    if (errno !== 0) throw errnoError(errno, 'open');
    this.socket.once('close', () => require('node/fs').close(fd, () => {}));
    this.#start();
  }

  /** Takes a handle that is bound already. */
  bindHandle(handle) {
    this.#replaceHandle(handle);
    this.#start();
  }

  #replaceHandle(handle) {
    if (!this.handle.hasRef()) handle.unref();
    this.handle.close();
    this.handle = handle;
  }

  #share(place, settle) {
    require('node/cluster')._getServer(this.socket, place, (errno, handle) => {
      if (this.handle === null) return handle?.close();
      if (!errno) this.#replaceHandle(handle);
      settle(errno);
    });
  }

  #fail(error) {
    this.binding = 'unbound';
    this.waiting = null;
    this.socket.emit('error', error);
  }

  #startReceiving() {
    const { socket, handle, options } = this;
    handle.onMessage = (errno, bytes, address, port) => this.#receive(errno, bytes, address, port);
    handle.startReceiving();
    this.binding = 'bound';
    if (options.recvBufferSize) socket.setRecvBufferSize(options.recvBufferSize);
    if (options.sendBufferSize) socket.setSendBufferSize(options.sendBufferSize);
  }

  #start() {
    this.#startReceiving();
    this.socket.emit('listening');
    const actions = this.waiting ?? [];
    this.waiting = null;
    for (const action of actions) action();
  }

  #receive(errno, bytes, address, port) {
    if (errno !== 0) return void this.socket.emit('error', errnoError(errno, 'recvmsg'));
    const family = address.includes(':') ? 'IPv6' : 'IPv4';
    if (this.options.receiveBlockList?.check(address, family)) return;
    this.socket.emit('message', bytes, { address, family, port, size: bytes.byteLength });
  }

  /** An error if the program has forbidden sending to `address`. */
  refusalOf(address) {
    if (!this.options.sendBlockList?.check(address, address.includes(':') ? 'ipv6' : 'ipv4')) return undefined;
    return require('node/util/errors').blockedAddress(address);
  }
}

module.exports = { kState, State };
