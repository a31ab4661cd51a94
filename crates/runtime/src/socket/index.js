// One handle for every byte stream: TCP, Unix sockets, pipes and terminals, with TLS on top when asked.
// mod.rs says in which phase each event comes.
//
// Methods that make a system call return 0 or a negative errno. Events are calls of the handle's `on...`
// properties with the handle as `this`; `owner` is free for whoever sets them. A `net.Socket` keeps its handle in
// `_handle`. For a connection by host name, with or without TLS, see `runtime/socket/dial`.

const binding = native('socket');
const { writeBytes, writeLatin1, writeUtf8 } = binding;

// The order of `Event` in mod.rs.
const DATA = 0;
const END = 1;
const READ_ERROR = 2;
const DRAIN = 3;
const SHUTDOWN = 4;
const CONNECT = 5;
const CONNECTION = 6;
const CLOSE = 7;
const SEQUEL = 13;
const HELD_WRITE_ERROR = 14;

/** Every read on this thread lands at the start of this array. Never hand it to a program. */
const readArea = new Uint8Array(65536);
binding.setReadArea(readArea);

function ignore() {}

const inSequence = (first, second) => () => {
  first();
  second();
};

function reportClosed(handle) {
  const { onClose } = handle;
  handle.onClose = null;
  onClose();
}

function dispatch(handle, event, value) {
  switch (event) {
    case DATA:
      return handle.onData(value);
    case END:
      return handle.onEnd();
    case READ_ERROR:
      return handle.onError(require('runtime/errors/system').errnoError(value, 'read'));
    case HELD_WRITE_ERROR:
      return handle.onError(require('runtime/errors/system').errnoError(value, 'write'));
    case DRAIN:
      return handle.onDrain(value);
    case SHUTDOWN:
      return handle.onShutdown(value);
    case CONNECT:
      return handle.onConnect(value);
    case CONNECTION:
      return handle.onConnection(value);
    case CLOSE:
      return reportClosed(handle);
    case SEQUEL:
      return handle.onSequel();
    default:
      return handle.tls.dispatch(event, value);
  }
}

function toEndpoint(parts) {
  if (parts === undefined) return undefined;
  const address = parts[0];
  return { address, family: address.includes(':') ? 'IPv6' : 'IPv4', port: parts[1] };
}

class StreamHandle {
  /** Events run in the async context of this call. The handle lives until it is closed. */
  constructor() {
    /** The `Rc<Stream>`, to pass to natives. */
    this.native = binding.createStream((event, value) => dispatch(this, event, value));
    this.owner = null;
    /** The `TlsLayer` of `runtime/socket/tls`, once there is one. */
    this.tls = null;
    this.reading = false;
    /** (count): that many bytes are in `readArea`, until this call returns. */
    this.onData = ignore;
    this.onSequel = ignore;
    /** (): the peer has finished sending. Reading has stopped. */
    this.onEnd = ignore;
    /** (error): reading, TLS or a write that was held has failed. Reading has stopped. */
    this.onError = ignore;
    /** (errno): the write queue has emptied, or been dropped with that error. */
    this.onDrain = ignore;
    /** (errno) */
    this.onShutdown = ignore;
    /** (errno) */
    this.onConnect = ignore;
    /** (errno): with 0, `accept()` has a connection. */
    this.onConnection = ignore;
    /** (): the last event, after which this is null. */
    this.onClose = ignore;
  }

  /** Takes over a socket, pipe or terminal. Descriptors 0 to 2 stay open when the handle closes. */
  open(fd) {
    return binding.openDescriptor(this.native, fd);
  }

  bind(address, port, ipv6Only = false, reusePort = false) {
    return binding.bindAddress(this.native, address, port, ipv6Only, reusePort);
  }

  /** The socket file is removed when the handle closes. A leading NUL names an abstract socket. */
  bindPath(path) {
    return binding.bindPath(this.native, path);
  }

  listen(backlog) {
    return binding.listen(this.native, backlog);
  }

  /** A handle for the oldest connection accepted or descriptor received, if there is one. */
  accept() {
    const peer = new StreamHandle();
    if (binding.acceptInto(this.native, peer.native)) return peer;
    peer.close();
    return undefined;
  }

  /** `address` is an IP address. Unless this fails at once, `onConnect` follows; write only after that. */
  connect(address, port) {
    return binding.connectAddress(this.native, address, port);
  }

  /** Drops a connection that has failed or is still being made, so that another address can be tried. */
  abandonAttempt() {
    binding.abandonAttempt(this.native);
  }

  connectPath(path) {
    return binding.connectPath(this.native, path);
  }

  /** Makes this a connected UDP socket, ready at once, on which each write and each `onData` is one datagram. */
  connectDatagram(address, port, localAddress) {
    return binding.connectDatagram(this.native, address, port, localAddress);
  }

  readStart() {
    this.reading = true;
    return binding.setReading(this.native, true);
  }

  /** From `onData` or a sequel: calls `sequel` right after the checkpoint, with `readArea` as it is now. */
  continueAfterCheckpoint(sequel) {
    this.onSequel = sequel;
    binding.requestSequel(this.native);
  }

  readStop() {
    this.reading = false;
    return binding.setReading(this.native, false);
  }

  /** Keeps each `onData` to `size` bytes at most. */
  limitReads(size) {
    binding.limitReads(this.native, Math.min(size, readArea.length));
  }

  /**
   * Writes an ArrayBufferView, which the caller may reuse at once. Returns a negative errno, 0 if the kernel has
   * taken everything, or else the size of the write queue, and then `onDrain` follows.
   * With `more`, small pieces are gathered into one system call; a write without it must come next.
   */
  write(view, more = false) {
    return writeBytes(this.native, view, more);
  }

  /** Like `write`. */
  writeUtf8(string, more = false) {
    return writeUtf8(this.native, string, more);
  }

  /** Like `write`, with one byte for each code unit. */
  writeLatin1(string, more = false) {
    return writeLatin1(this.native, string, more);
  }

  /** Sends a copy of `fd` with the next write, over a Unix socket. */
  attachDescriptor(fd) {
    return binding.attachDescriptor(this.native, fd);
  }

  /** Keeps descriptors that arrive with data, for `accept()`. */
  receiveDescriptors() {
    binding.receiveDescriptors(this.native);
  }

  /** Makes writes wait for the kernel instead of queueing, starting with what is queued now. */
  setBlocking(blocking) {
    return binding.setBlocking(this.native, Boolean(blocking));
  }

  /** Ends the sending side once the write queue is empty. Unless this fails at once, `onShutdown` follows. */
  shutdown() {
    return binding.shutdown(this.native);
  }

  /** Closes the descriptor now. In the closing phase unfinished work fails with ECANCELED, then `onClose` runs. */
  close(onClose = ignore) {
    this.reading = false;
    if (this.onClose === null) return require('runtime/platform').queueMicrotask(onClose);
    // A TLS socket and the socket that it wraps both close the one handle.
    const earlier = this.onClose;
    this.onClose = earlier === ignore ? onClose : inSequence(earlier, onClose);
    binding.close(this.native);
  }

  /** Makes `close` send a TCP reset. */
  resetOnClose() {
    return binding.resetOnClose(this.native);
  }

  ref() {
    binding.setReferenced(this.native, true);
  }

  unref() {
    binding.setReferenced(this.native, false);
  }

  hasRef() {
    return binding.isReferenced(this.native);
  }

  setNoDelay(enabled) {
    return binding.setNoDelay(this.native, enabled);
  }

  /** Times are in seconds. A zero leaves that setting as it is. */
  setKeepAlive(enabled, idle, interval = 1, probes = 10) {
    return binding.setKeepAlive(this.native, enabled, idle, interval, probes);
  }

  setTypeOfService(value) {
    return binding.setTypeOfService(this.native, value);
  }

  /** The value, or a negative errno. */
  getTypeOfService() {
    return binding.typeOfService(this.native);
  }

  /** `{ address, family, port }`, or undefined unless this is a bound IP socket. */
  localEndpoint() {
    return toEndpoint(binding.localEndpoint(this.native));
  }

  peerEndpoint() {
    return toEndpoint(binding.peerEndpoint(this.native));
  }

  /** -1 without one. */
  get fd() {
    return binding.descriptorOf(this.native);
  }

  /** The counts are of plaintext. */
  get bytesRead() {
    return binding.bytesRead(this.native);
  }

  get bytesWritten() {
    return binding.bytesWritten(this.native);
  }

  get writeQueueSize() {
    return binding.writeQueueSize(this.native);
  }
}

module.exports = { readArea, StreamHandle, toEndpoint };
