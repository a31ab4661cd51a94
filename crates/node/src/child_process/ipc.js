// The message channel between a parent and a forked child. With JSON it is Node's on the wire, so either end may be
// Node. A socket or server travels as a descriptor attached to a NODE_HANDLE message.

const { codedError, invalidArgType, missingArgs } = require('runtime/errors');
const { errnoError } = require('runtime/errors/system');
const { readArea, StreamHandle } = require('runtime/socket');
const { validateObject } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { createFraming } = require('node/child_process/framing');

const MESSAGE_TYPES = ['string', 'object', 'number', 'boolean'];
/** `send` asks for a pause once this many bytes are queued. */
const HIGH_WATER_MARK = 128 * 1024;

const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./s.test(message.cmd);

/** The name of the kind of `sent`, and its handle if it is still open. */
function describeSent(sent) {
  const { Server, Socket } = require('node/net');
  if (sent instanceof Socket && !sent.encrypted) return ['net.Socket', sent._handle];
  if (sent instanceof Server) return ['net.Server', sent._handle];
  if (sent instanceof StreamHandle) return ['net.Native', sent];
  if (sent instanceof require('node/dgram/handle').DatagramHandle) return ['dgram.Native', sent];
  if (sent instanceof require('node/dgram').Socket)
    return ['dgram.Socket', sent[require('node/dgram/state').kState].handle];
  throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
}

/** Closes our copy of a socket that now belongs to the other process. No event tells of it. */
function giveUpSocket(socket) {
  const handle = socket._handle;
  socket.setTimeout(0);
  socket._handle = null;
  handle.close();
  const server = socket._server;
  socket._server = null;
  if (!server) return;
  server._connections--;
  server._emitCloseIfDrained();
}

function rebuildDatagram(type, received, callback) {
  const handle = new (require('node/dgram/handle').DatagramHandle)();
  handle.open(received.fd);
  received.close();
  if (type === 'dgram.Native') return callback(handle);
  const socket = require('node/dgram').createSocket(handle.localEndpoint()?.family === 'IPv6' ? 'udp6' : 'udp4');
  callback(socket.bind(handle));
}

function rebuildSent(type, handle, callback) {
  const { Server, Socket } = require('node/net');
  if (handle === undefined || type === 'net.Native') callback(handle);
  else if (type === 'dgram.Socket' || type === 'dgram.Native') rebuildDatagram(type, handle, callback);
  else if (type === 'net.Socket') callback(new Socket({ handle }));
  else {
    const server = new Server().listen(handle);
    process.nextTick(callback, server);
  }
}

class Channel {
  #target;
  #handle;
  #framing;
  #onEnded;
  /** Completions of the sends that are still queued. */
  #waiting = [];
  /** Messages that came before anyone listened, as arguments for `emit`. */
  #unheard = [];
  #isFinishing = false;
  /** Once the program has called `ref` or `unref`, its listeners no longer decide. */
  #isReferenceChosen = false;

  /** Gives `target`, a ChildProcess or `process`, its `send`, `disconnect` and `connected`. */
  constructor(target, handle, serialization, onEnded) {
    this.#target = target;
    this.#handle = handle;
    this.#framing = createFraming(serialization);
    this.#onEnded = onEnded;
    target.connected = true;
    target.send = (message, sent, options, callback) => this.#send(message, sent, options, callback);
    target.disconnect = () => this.#disconnect();
    target.on('newListener', (event) => {
      if (event === 'message' && this.#unheard.length > 0) process.nextTick(() => this.#repeatUnheard());
    });
    handle.onData = (count) => this.#receive(count);
    handle.onDrain = (errno) => this.#afterDrain(errno);
    handle.onEnd = handle.onError = () => this.#finish();
    handle.receiveDescriptors();
    if (handle.readStart() !== 0) process.nextTick(() => this.#finish());
  }

  get fd() {
    return this.#handle.fd;
  }

  ref() {
    this.#isReferenceChosen = true;
    this.#handle.ref();
  }

  unref() {
    this.#isReferenceChosen = true;
    this.#handle.unref();
  }

  /** From now on the channel keeps the loop alive only while its owner listens for messages or the disconnection. */
  static followListeners(channel) {
    const [target, handle] = [channel.#target, channel.#handle];
    const decides = (event) =>
      (event === 'message' || event === 'disconnect') &&
      !channel.#isReferenceChosen &&
      target.listenerCount('message') + target.listenerCount('disconnect') === 0;
    target.on('newListener', (event) => decides(event) && handle.ref());
    target.on('removeListener', (event) => decides(event) && handle.unref());
    handle.unref();
  }

  #receive(count) {
    for (const message of this.#framing.read(Buffer.from(readArea.buffer, 0, count))) {
      if (message?.cmd === 'NODE_HANDLE') this.#receiveHandle(message);
      else if (message?.cmd !== 'NODE_HANDLE_ACK') this.#deliver(message, undefined);
    }
  }

  #receiveHandle({ type, msg }) {
    this.#write(this.#framing.encode({ cmd: 'NODE_HANDLE_ACK' }));
    rebuildSent(type, this.#handle.accept(), (sent) => this.#deliver(msg, sent));
  }

  #deliver(message, sent) {
    process.nextTick(() => {
      const target = this.#target;
      if (isInternal(message)) target.emit('internalMessage', message, sent);
      else if (target.listenerCount('message') > 0) target.emit('message', message, sent);
      else this.#unheard.push([message, sent]);
    });
  }

  #repeatUnheard() {
    while (this.#unheard.length > 0 && this.#target.listenerCount('message') > 0) {
      this.#target.emit('message', ...this.#unheard.shift());
    }
  }

  #write(frame) {
    return typeof frame === 'string' ? this.#handle.writeUtf8(frame) : this.#handle.write(frame);
  }

  #send(message, sent, options, callback) {
    if (typeof sent === 'function') return this.#send(message, undefined, undefined, sent);
    if (typeof options === 'function') return this.#send(message, sent, undefined, options);
    if (options !== undefined) validateObject(options, 'options');
    const done = typeof callback === 'function' ? callback : null;
    const fail = (error) => process.nextTick(done ?? (() => this.#target.emit('error', error)), error);
    if (!this.#target.connected) {
      fail(codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    if (message === undefined) throw missingArgs('message');
    if (!MESSAGE_TYPES.includes(typeof message)) throw invalidArgType('message', MESSAGE_TYPES, message);

    const [type, handle] = sent ? describeSent(sent) : [];
    const frame = this.#framing.encode(
      handle
        ? { cmd: 'NODE_HANDLE', type, msg: message, dgramType: type === 'dgram.Socket' ? sent.type : undefined }
        : message,
    );
    const status = (handle && this.#handle.attachDescriptor(handle.fd)) || this.#write(frame);
    if (status < 0) fail(errnoError(status, 'write'));
    else if (done && status > 0) this.#waiting.push(done);
    else if (done) process.nextTick(done, null);
    if (status >= 0 && handle && type === 'net.Socket' && !options?.keepOpen) giveUpSocket(sent);
    return status < HIGH_WATER_MARK;
  }

  #afterDrain(errno) {
    for (const done of this.#waiting.splice(0)) done(errno === 0 ? null : errnoError(errno, 'write'));
    if (!this.#target.connected) this.#finish();
  }

  #disconnect() {
    const target = this.#target;
    if (!target.connected) {
      return void target.emit(
        'error',
        codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'),
      );
    }
    target.connected = false;
    // What has been sent still goes out first.
    if (this.#handle.writeQueueSize === 0) this.#finish();
  }

  #finish() {
    if (this.#isFinishing) return;
    this.#isFinishing = true;
    this.#target.connected = false;
    this.#target.channel = null;
    process.nextTick(() => {
      this.#handle.close();
      this.#target.emit('disconnect');
      this.#onEnded?.();
    });
  }
}

/** In a forked child. */
function connectToParent() {
  const { NODE_CHANNEL_FD, NODE_CHANNEL_SERIALIZATION_MODE } = process.env;
  // Children of this process must not take the channel for theirs.
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  const handle = new StreamHandle();
  const errno = handle.open(Number.parseInt(NODE_CHANNEL_FD, 10) | 0);
  if (errno !== 0) throw errnoError(errno, 'open', 'NODE_CHANNEL_FD');
  process.channel = new Channel(process, handle, NODE_CHANNEL_SERIALIZATION_MODE);
  Channel.followListeners(process.channel);
}

module.exports = { Channel, connectToParent };
