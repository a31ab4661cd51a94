// Makes process.stdin, stdout and stderr, each according to what its descriptor is.

const { descriptorKind } = native('socket');

const createSocket = (options) => new (require('node/net/socket').Socket)(options);

function createTerminalOutput(fd) {
  const stream = new (require('node/tty').WriteStream)(fd);
  process.on('SIGWINCH', () => stream._refreshSize());
  return stream;
}

function openOutput(fd) {
  switch (descriptorKind(fd)) {
    case 'TTY':
      return Object.assign(createTerminalOutput(fd), { _type: 'tty' });
    case 'FILE':
      return Object.assign(require('node/stdio/file').createFileOutput(fd), { _type: 'fs' });
    case 'PIPE':
    case 'TCP':
      return Object.assign(createSocket({ fd, readable: false }), { _type: 'pipe' });
    default:
      return new (require('node/stream').Writable)({ write: (_chunk, _encoding, callback) => callback() });
  }
}

/** Reports the error and 'close' like any stream, but stays usable: others in the process still write here. */
function destroyWithoutClosing(error, callback) {
  callback(error);
  this._undestroy();
  if (!this._writableState.emitClose) process.nextTick(() => this.emit('close'));
}

function createOutput(fd) {
  const stream = openOutput(fd);
  return Object.assign(stream, { fd, _isStdio: true, destroySoon: stream.destroy, _destroy: destroyWithoutClosing });
}

function openInput() {
  switch (descriptorKind(0)) {
    case 'TTY':
      return new (require('node/tty').ReadStream)(0);
    case 'FILE':
      return new (require('node/fs').ReadStream)(null, { fd: 0, autoClose: false });
    case 'PIPE':
    case 'TCP':
      return createSocket({ fd: 0, writable: false, manualStart: true });
    default:
      return require('node/stream').Readable.from([], { objectMode: false });
  }
}

function createInput() {
  const stdin = Object.assign(openInput(), { fd: 0 });
  // Once paused it must not keep the process alive, nor take input that is meant for a child.
  function stopIfPaused() {
    if (!stdin._handle?.reading || stdin.readableFlowing) return;
    stdin._handle.readStop();
    stdin._readableState.reading = false;
  }
  return stdin.on('pause', () => process.nextTick(stopIfPaused));
}

const createStream = (fd) => (fd === 0 ? createInput() : createOutput(fd));

function flushStreams(streams) {
  for (const stream of streams) {
    const handle = stream?._handle;
    if (handle?.setBlocking(true) !== 0) continue;
    const { writeChunk } = require('node/net/link');
    const waiting = stream.writableBuffer.filter((entry) => !entry.isFlushed);
    for (const entry of waiting) entry.isFlushed = true;
    waiting.every(({ chunk, encoding }) => writeChunk(handle, chunk, encoding, false) === 0);
  }
}

module.exports = { createStream, flushStreams };
