// Short cuts between HTTP and the handle of a net.Socket, for the http-hello and http-client benchmarks.
//
// Each is taken only while going through the stream would do the same: nothing is buffered, nobody else listens
// and no method has been replaced. Any other Duplex is used through its events alone.

const { Socket } = require('node/net');
const { setImmediate } = require('node/timers');
const { readArea, StreamHandle } = require('runtime/socket');

/** Above this size a write goes through the stream, whose buffer is what reports backpressure. */
const MAX_DIRECT_WRITE = 16 * 1024;

const { emit, push, write, _write } = Socket.prototype;

/** Hands reads to `receive(socket, bytes, length)` without making a Buffer, while `listener` alone awaits 'data'. */
function tapReads(socket, listener, receive) {
  const handle = socket._handle;
  if (!(handle instanceof StreamHandle)) return;
  const forward = handle.onData;
  handle.onData = (count) => {
    const state = socket._readableState;
    const isOurs = socket._events.data === listener && state.flowing && state.length === 0;
    if (!isOurs || socket.push !== push || socket.emit !== emit) return forward.call(handle, count);
    socket._unrefTimer();
    receive(socket, readArea, count);
  };
}

/** A copy of part of what was read. As in Node it has an ArrayBuffer of its own, which programs pass on whole. */
const keepBytes = native('buffer').copyOfPart;

let writeTls;

function isServingTls(socket) {
  if (!socket._secureEstablished || !socket.server) return false;
  writeTls ??= require('node/tls').TLSSocket.prototype._write;
  return socket._write === writeTls;
}

/** Writes a head and a UTF-8 or binary body in one system call, if it can. Returns whether it did. */
function writeDirectly(socket, head, body, callback) {
  const handle = socket._handle;
  const isPlain = socket._write === _write;
  if (!(handle instanceof StreamHandle) || socket.write !== write || !(isPlain || isServingTls(socket))) return false;
  if (body.length > MAX_DIRECT_WRITE || socket.connecting || !socket.writable) return false;
  const state = socket._writableState;
  if (state.length !== 0 || state.corked !== 0 || state.writing) return false;

  let outcome;
  if (body.length === 0) outcome = handle.writeLatin1(head);
  else if (typeof body === 'string') {
    handle.writeUtf8(head, true);
    outcome = handle.writeUtf8(body);
  } else {
    handle.writeLatin1(head, true);
    outcome = handle.write(body);
  }
  socket._unrefTimer();
  if (outcome === 0 && isPlain) process.nextTick(callback, null);
  // As in Node, a TLS write calls back in the check phase.
  else if (outcome === 0) setImmediate(callback, null);
  else if (outcome > 0) socket.write('', callback);
  else {
    const error = require('runtime/errors/system').errnoError(outcome, 'write');
    process.nextTick(callback, error);
    socket.destroy(error);
  }
  return true;
}

/** Closes `socket` once what was written to it has gone. */
function closeGently(socket) {
  if (typeof socket.destroySoon === 'function') socket.destroySoon();
  else socket.end();
}

module.exports = { closeGently, keepBytes, tapReads, writeDirectly };
