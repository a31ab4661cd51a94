// fs.ReadStream and fs.WriteStream. They are functions that call through the `fs` object, because graceful-fs and its
// like inherit from them with `apply` and replace what they call.

const { copyOfPart } = native('buffer');
const { codedError, invalidArgType, invalidThis, outOfRange } = require('runtime/errors');
const { validateFunction, validateInteger } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const fs = require('node/fs');
const { booleanOption, toFd, toOptions, toPath } = require('node/fs/arguments');
const { Readable, Writable, finished } = require('node/stream');

/** `{ access, isBusy, afterCall }`: the functions in use, and whether a read or write is under way. */
const kFile = Symbol('file');
const READ_SIZE = 64 * 1024;
const MAX_EMPTY_WRITES = 5;

function accessFor(stream, { fd, fs: custom }) {
  if (fd === undefined || fd === null || typeof fd === 'number') return custom || fs;
  const { FileHandle, streamAccess } = require('node/fs/handle');
  if (!(fd instanceof FileHandle)) throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
  if (custom) throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The FileHandle with fs method is not implemented');
  toFd(fd.fd);
  fd.on('close', () => stream.close());
  return streamAccess(fd);
}

/** Sets up what both kinds of stream have, and returns the options for the base class. */
function initialize(stream, path, given, defaultFlags) {
  const options = {};
  const source = toOptions(given);
  for (const key in source) options[key] = source[key];
  const { fd, flags = defaultFlags, mode = 0o666, autoClose = true, start } = options;
  const access = accessFor(stream, options);
  if (fd === undefined || fd === null) {
    validateFunction(access.open, 'options.fs.open');
    Object.assign(stream, { fd: null, path: toPath(path), flags, mode });
  } else {
    stream.fd = toFd(typeof fd === 'number' ? fd : fd.fd);
  }
  if (autoClose) validateFunction(access.close, 'options.fs.close');
  if (start !== undefined) validateInteger(start, 'start', 0);
  stream[kFile] = { access, isBusy: false, afterCall: null, spare: null };
  stream.start = start;
  stream.pos = start;
  options.autoDestroy = autoClose;
  return options;
}

/** A subclass's own `open` tells of its outcome only by an event. */
function awaitCustomOpen(stream, callback) {
  const { emit } = stream;
  stream.emit = function (name, ...args) {
    if (name === 'open' || name === 'error') {
      stream.emit = emit;
      callback(name === 'error' ? args[0] : undefined);
    }
    return name !== 'error' && emit.call(this, name, ...args);
  };
  stream.open();
}

function openFile(callback) {
  if (typeof this.fd === 'number') return callback();
  if (typeof this.open === 'function') return awaitCustomOpen(this, callback);
  this[kFile].access.open(this.path, this.flags, this.mode, (error, fd) => {
    if (error) return callback(error);
    this.fd = fd;
    callback();
    this.emit('open', fd);
    this.emit('ready');
  });
}

function closeFile(error, callback) {
  const file = this[kFile];
  // Closing under a running call could hand its descriptor to another file.
  if (file.isBusy) {
    file.afterCall = (failure) => closeFile.call(this, error || failure, callback);
    return;
  }
  const { fd } = this;
  if (!fd) return callback(error);
  const close = (flushError) => {
    file.access.close(fd, (closeError) => callback(closeError || error || flushError));
    this.fd = null;
  };
  if (this.flush) file.access.fsync(fd, close);
  else close();
}

function endCall(file, error) {
  const { afterCall } = file;
  file.isBusy = false;
  file.afterCall = null;
  afterCall?.(error);
}

function inherit(Stream, Base, stateKey, methods) {
  Object.setPrototypeOf(Stream, Base);
  Object.setPrototypeOf(Stream.prototype, Base.prototype);
  Object.assign(Stream.prototype, { _construct: openFile, _destroy: closeFile }, methods);
  const stateOf = (stream) => {
    if (stream?.[kFile] === undefined) throw invalidThis(Stream.name);
    return stream[stateKey];
  };
  Object.defineProperties(Stream.prototype, {
    autoClose: {
      get() {
        return stateOf(this).autoDestroy;
      },
      set(value) {
        stateOf(this).autoDestroy = value;
      },
    },
    pending: {
      get() {
        return this.fd === null;
      },
      configurable: true,
    },
  });
}

function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = initialize(this, path, given, 'r');
  const { end = Infinity, highWaterMark = READ_SIZE } = options;
  validateFunction(this[kFile].access.read, 'options.fs.read');
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (this.start > end) throw outOfRange('start', `<= "end" (here: ${end})`, this.start);
  this.end = end;
  this.bytesRead = 0;
  Readable.call(this, { ...options, highWaterMark });
}

function failRead(stream, error) {
  if (stream.autoClose) return stream.destroy(error);
  const state = stream._readableState;
  state.errored ??= error;
  if (state.errorEmitted) return;
  state.errorEmitted = true;
  stream.emit('error', error);
}

inherit(ReadStream, Readable, '_readableState', {
  _read(wanted) {
    const size = Math.min(wanted, this.end - (this.pos ?? this.bytesRead) + 1);
    if (size <= 0) return void this.push(null);
    const file = this[kFile];
    const chunk = file.spare?.length === size ? file.spare : Buffer.allocUnsafeSlow(size);
    file.spare = null;
    file.isBusy = true;
    file.access.read(this.fd, chunk, 0, size, this.pos, (error, count, filled = chunk) => {
      endCall(file, error);
      if (this.destroyed) return;
      if (error) return failRead(this, error);
      if (!(count > 0)) return void this.push(null);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      if (count === filled.length) return void this.push(filled);
      // A short read is copied, and its chunk serves for the read that will most likely find the end.
      file.spare = chunk;
      this.push(copyOfPart(filled, 0, count));
    });
  },

  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = initialize(this, path, given, 'w');
  const { write, writev, fsync } = this[kFile].access;
  if (write || !writev) validateFunction(write, 'options.fs.write');
  else this._write = null;
  if (writev) validateFunction(writev, 'options.fs.writev');
  else this._writev = null;
  this.flush = booleanOption(options, 'flush');
  if (this.flush) validateFunction(fsync, 'options.fs.fsync');
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true });
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

/** Writes all `size` bytes of `data`, a Buffer or an array of them, however many calls that takes. */
function writeAll(stream, data, size, callback) {
  const file = stream[kFile];
  const isList = Array.isArray(data);
  const syscall = isList ? 'writev' : 'write';
  const finish = (error) => {
    const { afterCall } = file;
    if (afterCall === null) file.isBusy = false;
    callback(error);
    if (afterCall !== null) endCall(file, error);
  };
  const attempt = (rest, restSize, position, emptyWrites) => {
    const afterWrite = (error, written) => {
      if (error && error.code !== 'EAGAIN') return finish(error);
      if (stream.destroyed)
        return finish(codedError(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${syscall} after a stream was destroyed`));
      const count = error ? 0 : written;
      stream.bytesWritten += count;
      if (!(count < restSize)) return finish();
      if (count === 0 && emptyWrites === MAX_EMPTY_WRITES)
        return finish(codedError(Error, 'ERR_SYSTEM_ERROR', `${syscall} failed`));
      const left = isList ? [Buffer.concat(rest).subarray(count)] : rest.subarray(count);
      attempt(
        left,
        restSize - count,
        position === undefined ? undefined : position + count,
        count === 0 ? emptyWrites + 1 : 0,
      );
    };
    if (isList) file.access.writev(stream.fd, rest, position, afterWrite);
    else file.access.write(stream.fd, rest, 0, restSize, position, afterWrite);
  };
  const { pos } = stream;
  if (pos !== undefined) stream.pos += size;
  file.isBusy = true;
  attempt(data, size, pos, 0);
}

inherit(WriteStream, Writable, '_writableState', {
  _write(chunk, _encoding, callback) {
    writeAll(this, chunk, chunk.length, callback);
  },

  _writev(writes, callback) {
    const chunks = writes.map(({ chunk }) => chunk);
    writeAll(
      this,
      chunks,
      chunks.reduce((sum, chunk) => sum + chunk.length, 0),
      callback,
    );
  },

  close(callback) {
    if (callback && this.closed) return process.nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { FileReadStream: ReadStream, FileWriteStream: WriteStream, ReadStream, WriteStream };
