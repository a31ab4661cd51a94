// What joins a net.Socket to its handle: the private state, and the handle's events turned into stream calls.

const { codedError } = require('runtime/errors');
const { errnoError } = require('runtime/errors/system');
const { getContext, setContext } = require('runtime/context');
const { readArea, StreamHandle } = require('runtime/socket');
const { Buffer, RawBuffer } = require('node/buffer/create');

const { copyOfPart } = native('buffer');
const { descriptorKind } = native('socket');

const kLink = Symbol('link');

class Link {
  constructor() {
    this.idleTimer = null;
    /** The stream's callbacks for the write and the shutdown under way. */
    this.afterWrite = null;
    this.writeContext = undefined;
    this.afterShutdown = null;
    /** The size of the write queue when last seen, by which a slow write is told from a stalled one. */
    this.queuedBytes = 0;
    /** Chunks that wait for the connection, as `{ chunk, encoding }`. */
    this.earlyChunks = null;
    /** The handle's counts, kept when it closes. */
    this.bytesRead = 0;
    this.bytesWritten = 0;
    this.localEndpoint = undefined;
    this.peerEndpoint = undefined;
    this.noDelay = false;
    /** The arguments for the handle's `setKeepAlive`. */
    this.keepAlive = null;
    this.typeOfService = undefined;
    this.isUnix = false;
    this.resetsOnClose = false;
    /** The `onread` option, and the buffer that it is to fill next. */
    this.onread = null;
    this.onreadBuffer = null;
    this.blockList = undefined;
  }
}

/** Puts off the idle timeout of `socket` and of the sockets that it wraps. */
function noteActivity(socket) {
  for (let layer = socket; layer !== null; layer = layer._parent) layer[kLink].idleTimer?.refresh();
}

function onData(count) {
  const socket = this.owner;
  noteActivity(socket);
  if (socket[kLink].onread !== null) return fillUserBuffers(socket, this, count);
  if (!socket.push(copyOfPart(readArea, 0, count)) && !socket.destroyed) this.readStop();
}

function nextUserBuffer(link) {
  const { buffer } = link.onread;
  const next = typeof buffer === 'function' ? buffer() : buffer;
  if (next instanceof Uint8Array) link.onreadBuffer = next;
}

function fillUserBuffers(socket, handle, count) {
  const link = socket[kLink];
  const buffer = link.onreadBuffer;
  buffer.set(readArea.subarray(0, count));
  const wantsMore = link.onread.callback.call(socket, count, buffer) !== false;
  nextUserBuffer(link);
  handle.limitReads(link.onreadBuffer.length);
  if (!wantsMore) handle.readStop();
}

function onEnd() {
  const socket = this.owner;
  if (socket._readableState.endEmitted) return;
  socket.push(null);
  // With nothing buffered, this brings 'end' even to a socket that nobody reads.
  socket.read(0);
}

function onError(error) {
  this.owner.destroy(error);
}

function onDrain(errno) {
  const link = this.owner[kLink];
  const callback = link.afterWrite;
  if (callback === null) return;
  link.afterWrite = null;
  link.queuedBytes = 0;
  if (!this.owner.destroyed) noteActivity(this.owner);
  const context = getContext();
  setContext(link.writeContext);
  try {
    callback(errno < 0 ? errnoError(errno, 'write') : null);
  } finally {
    setContext(context);
  }
}

function onShutdown() {
  const link = this.owner[kLink];
  const callback = link.afterShutdown;
  link.afterShutdown = null;
  callback?.();
}

function attachHandle(socket, handle) {
  const link = socket[kLink];
  socket._handle = handle;
  handle.owner = socket;
  handle.onData = onData;
  handle.onEnd = onEnd;
  handle.onError = onError;
  handle.onDrain = onDrain;
  handle.onShutdown = onShutdown;
  if (link.onread === null) return;
  nextUserBuffer(link);
  link.onreadBuffer ??= new RawBuffer(readArea.length);
  handle.limitReads(link.onreadBuffer.length);
}

/** A handle on the socket or pipe `fd`. */
function handleOfDescriptor(fd) {
  const kind = descriptorKind(fd);
  if (kind !== 'TCP' && kind !== 'PIPE') {
    throw codedError(TypeError, 'ERR_INVALID_FD_TYPE', `Unsupported fd type: ${kind}`);
  }
  const handle = new StreamHandle();
  const errno = handle.open(fd);
  if (errno === 0) return handle;
  handle.close();
  throw errnoError(errno, 'open');
}

/** Hands the options that were set early to a socket that has just been connected. */
function applyOptions(link, handle) {
  if (link.noDelay) handle.setNoDelay(true);
  if (link.keepAlive?.[0]) handle.setKeepAlive(...link.keepAlive);
  if (link.typeOfService !== undefined) handle.setTypeOfService(link.typeOfService);
}

/** Returns as the handle's `write` does. */
function writeChunk(handle, chunk, encoding, more) {
  if (typeof chunk !== 'string') return handle.write(chunk, more);
  if (encoding === 'utf8' || encoding === 'utf-8') return handle.writeUtf8(chunk, more);
  if (encoding === 'latin1' || encoding === 'binary' || encoding === 'ascii') return handle.writeLatin1(chunk, more);
  return handle.write(Buffer.from(chunk, encoding), more);
}

/** Calls back now or when the queue drains, according to what the handle's last write returned. */
function settleWrite(link, status, callback) {
  if (status === 0) return callback();
  if (status < 0) return callback(errnoError(status, 'write'));
  link.afterWrite = callback;
  link.writeContext = getContext();
  link.queuedBytes = status;
}

module.exports = { applyOptions, attachHandle, handleOfDescriptor, kLink, Link, noteActivity, settleWrite, writeChunk };
