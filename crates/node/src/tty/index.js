// node:tty

const { codedError } = require('runtime/errors');
const { errnoError } = require('runtime/errors/system');
const { validateInteger } = require('runtime/validate');

const { isTerminal } = native('stdio');
const { setRawMode, windowSize } = native('tty');

const isDescriptor = (fd) => Number.isInteger(fd) && fd >= 0 && fd <= 2 ** 31 - 1;
const isatty = (fd) => isDescriptor(fd) && isTerminal(fd);
const readline = () => require('node/readline');
const getColorDepth = (env) => require('node/tty/colors').getColorDepth(env);

function openTerminal(fd) {
  if (!isDescriptor(fd)) throw codedError(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
  const handle = new (require('runtime/socket').StreamHandle)();
  const errno = handle.open(fd);
  if (errno === 0) return handle;
  handle.close();
  const details = { errno, syscall: 'uv_tty_init' };
  throw require('node/util/errors').systemError('ERR_TTY_INIT_FAILED', 'TTY initialization failed', details);
}

function defineStreams() {
  const { Socket } = require('node/net/socket');

  function ReadStream(fd, options) {
    if (!(this instanceof ReadStream)) return new ReadStream(fd, options);
    Socket.call(this, { readableHighWaterMark: 0, handle: openTerminal(fd), manualStart: true, ...options });
    this.isRaw = false;
    this.isTTY = true;
  }

  ReadStream.prototype.setRawMode = function (mode) {
    const errno = this._handle ? setRawMode(this._handle.fd, Boolean(mode)) : 0;
    if (errno === 0) this.isRaw = Boolean(mode);
    else this.emit('error', errnoError(errno, 'setRawMode'));
    return this;
  };

  function WriteStream(fd) {
    if (!(this instanceof WriteStream)) return new WriteStream(fd);
    Socket.call(this, { readableHighWaterMark: 0, handle: openTerminal(fd), manualStart: true });
    // So that stdout and stderr reach the screen in the order written.
    this._handle.setBlocking(true);
    const size = windowSize(fd);
    if (size) [this.columns, this.rows] = size;
  }

  Object.assign(WriteStream.prototype, {
    isTTY: true,
    getColorDepth,
    hasColors(count, env) {
      if (count === undefined || (typeof count === 'object' && count !== null)) return getColorDepth(count ?? env) >= 4;
      validateInteger(count, 'count', 2);
      return count <= 2 ** getColorDepth(env);
    },
    _refreshSize() {
      const size = this._handle && windowSize(this._handle.fd);
      if (!size || (size[0] === this.columns && size[1] === this.rows)) return;
      [this.columns, this.rows] = size;
      this.emit('resize');
    },
    getWindowSize() {
      return [this.columns, this.rows];
    },
    cursorTo(x, y, callback) {
      return readline().cursorTo(this, x, y, callback);
    },
    moveCursor(dx, dy, callback) {
      return readline().moveCursor(this, dx, dy, callback);
    },
    clearLine(direction, callback) {
      return readline().clearLine(this, direction, callback);
    },
    clearScreenDown(callback) {
      return readline().clearScreenDown(this, callback);
    },
  });

  for (const Stream of [ReadStream, WriteStream]) {
    Object.setPrototypeOf(Stream.prototype, Socket.prototype);
    Object.setPrototypeOf(Stream, Socket);
  }
  return { ReadStream, WriteStream };
}

// Most packages want only `isatty`, which must not cost them the stream modules.
let streams;
exports.isatty = isatty;
for (const name of ['ReadStream', 'WriteStream']) {
  Object.defineProperty(exports, name, {
    enumerable: true,
    configurable: true,
    get() {
      streams ??= defineStreams();
      return streams[name];
    },
    set(value) {
      Object.defineProperty(exports, name, { value, writable: true });
    },
  });
}
