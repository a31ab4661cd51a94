// A UDP socket, and the datagrams that the kernel has had no room for. Methods return 0 or a negative errno.

const { toEndpoint } = require('runtime/socket');

const binding = native('dgram');

const EAGAIN = -11;
const ECANCELED = -125;
const HAS_ROOM = 1;
/** The order of `SETTINGS` in mod.rs. */
const SETTINGS = ['broadcast', 'hops', 'multicastHops', 'multicastLoopback', 'receiveBuffer', 'sendBuffer'];

class DatagramHandle {
  #native = binding.create((status, bytes, address, port) => {
    if (status === HAS_ROOM) this.#flush();
    else this.onMessage(status, bytes, address, port);
  });
  #isReceiving = false;
  #isReferenced = true;
  /** `{ bytes, address, port, done }`, oldest first. */
  queue = [];
  /** (errno) or (0, buffer, address, port) */
  onMessage = null;

  #update() {
    return binding.setActivity(this.#native, this.#isReceiving, this.queue.length > 0, this.#isReferenced);
  }

  #flush() {
    while (this.queue.length > 0) {
      const { bytes, address, port, done } = this.queue[0];
      const errno = binding.send(this.#native, bytes, address, port);
      if (errno === EAGAIN) return;
      this.queue.shift();
      this.#update();
      done(errno);
    }
  }

  bind(address, port, { ipv6Only, reuseAddr, reusePort }) {
    return binding.bind(this.#native, address, port, Boolean(ipv6Only), Boolean(reuseAddr), Boolean(reusePort));
  }

  /** Uses a copy of `fd`. */
  open(fd) {
    return binding.open(this.#native, fd);
  }

  startReceiving() {
    this.#isReceiving = true;
    return this.#update();
  }

  /** Without an address, forgets the peer. */
  setPeer(address, port = 0) {
    return binding.setPeer(this.#native, address, port);
  }

  /** Returns undefined if the datagram has to wait, and then calls `done(errno)` later. */
  send(bytes, address, port, done) {
    const errno = this.queue.length > 0 ? EAGAIN : binding.send(this.#native, bytes, address, port);
    if (errno !== EAGAIN) return errno;
    this.queue.push({ bytes, address, port, done });
    this.#update();
    return undefined;
  }

  configure(setting, value) {
    return binding.configure(this.#native, SETTINGS.indexOf(setting), value >>> 0);
  }

  /** `[receive, send]`, or undefined before binding. */
  bufferSizes() {
    return binding.bufferSizes(this.#native);
  }

  setMulticastInterface(address) {
    return binding.setMulticastInterface(this.#native, address);
  }

  setMembership(joins, group, interfaceAddress, source) {
    return binding.setMembership(this.#native, joins, group, interfaceAddress, source);
  }

  localEndpoint() {
    return toEndpoint(binding.localEndpoint(this.#native));
  }

  peerEndpoint() {
    return toEndpoint(binding.peerEndpoint(this.#native));
  }

  /** -1 without one. */
  get fd() {
    return binding.descriptorOf(this.#native);
  }

  ref() {
    this.#isReferenced = true;
    this.#update();
  }

  unref() {
    this.#isReferenced = false;
    this.#update();
  }

  hasRef() {
    return this.#isReferenced;
  }

  close() {
    binding.close(this.#native);
    for (const { done } of this.queue.splice(0)) process.nextTick(done, ECANCELED);
  }
}

module.exports = { DatagramHandle };
