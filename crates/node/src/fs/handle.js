// FileHandle: a descriptor that stays open until `close` is called and every operation and stream on it has ended.

const deferred = require('runtime/deferred');
const { invalidState } = require('runtime/errors');
const { transfer } = require('runtime/messaging/symbols');
const { validateObject } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const EventEmitter = require('node/events');
const { closeIfAbandoned, release } = require('node/fs/abandoned');
const { booleanOption, toOptions } = require('node/fs/arguments');
const { promised, throwIfAborted } = require('node/fs/forms');
const operations = require('node/fs/operations');

const kHold = Symbol('hold');
const kLetGo = Symbol('letGo');
const WEB_CHUNK_SIZE = 16384;

const isChunkSource = (data) =>
  typeof data === 'object' &&
  data !== null &&
  !ArrayBuffer.isView(data) &&
  (Symbol.iterator in data || Symbol.asyncIterator in data);

/** Gathers the two results of a read or a write into one object. */
function pairing(operation, countKey, dataKey) {
  return (done, fd, a, b, c, d) => {
    operation(
      (error, count, data) => done(error, { __proto__: null, [countKey]: count, [dataKey]: data }),
      fd,
      a,
      b,
      c,
      d,
    );
  };
}

const read = pairing(operations.read, 'bytesRead', 'buffer');
const readv = pairing(operations.readv, 'bytesRead', 'buffers');
const write = pairing(operations.write, 'bytesWritten', 'buffer');
const writev = pairing(operations.writev, 'bytesWritten', 'buffers');

async function writeChunks(fd, chunks, given) {
  const options = toOptions(given);
  const { encoding, signal } = options;
  const flush = booleanOption(options, 'flush');
  throwIfAborted(signal);
  for await (const chunk of chunks) {
    const bytes = ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding || 'utf8');
    await promised(operations.writeFile, fd, bytes, { signal });
  }
  if (flush) await promised(operations.fsync, fd);
}

function writeFile(done, fd, data, options) {
  if (isChunkSource(data)) writeChunks(fd, data, options).then(() => done(null), done);
  else operations.writeFile(done, fd, data, options);
}

class FileHandle extends EventEmitter {
  #fd;
  #holders = 1;
  #closing = null;
  #isLocked = false;

  constructor(fd) {
    super();
    this.#fd = fd;
    closeIfAbandoned(this, fd);
  }

  get fd() {
    return this.#fd;
  }

  [kHold]() {
    this.#holders++;
  }

  [kLetGo]() {
    if (--this.#holders !== 0 || this.#fd === -1) return;
    const fd = this.#fd;
    this.#fd = -1;
    release(this);
    operations.close((error) => (error ? this.#closing.reject(error) : this.#closing.resolve()), fd);
  }

  [transfer]() {
    if (this.#holders > 1 || this.#fd === -1)
      throw require('runtime/messaging/clone').cloneError('Cannot transfer FileHandle while in use');
    const commit = () => {
      this.#fd = -1;
      release(this);
    };
    return { made: ['node/fs/handle', 'fromTransfer', this.#fd], commit };
  }

  #run(syscall, operation, a, b, c, d) {
    return new Promise((resolve, reject) => {
      if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
      const done = (error, result) => {
        this[kLetGo]();
        if (error) reject(error);
        else resolve(result);
      };
      this[kHold]();
      try {
        operation(done, this.#fd, a, b, c, d);
      } catch (error) {
        done(error);
      }
    });
  }

  // Bound, because programs pass it around on its own.
  close = () => {
    if (this.#fd === -1) return Promise.resolve();
    if (this.#closing === null) {
      this.#closing = deferred();
      this[kLetGo]();
      this.emit('close');
    }
    return this.#closing.promise;
  };

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  appendFile(data, options) {
    return this.#run('writeFile', writeFile, data, options);
  }

  chmod(mode) {
    return this.#run('fchmod', operations.fchmod, mode);
  }

  chown(uid, gid) {
    return this.#run('fchown', operations.fchown, uid, gid);
  }

  datasync() {
    return this.#run('fdatasync', operations.fdatasync);
  }

  sync() {
    return this.#run('fsync', operations.fsync);
  }

  read(buffer, offset, length, position) {
    if (!ArrayBuffer.isView(buffer)) return this.#run('read', read, buffer);
    const isRange = typeof offset === 'object' && offset !== null;
    return this.#run('read', read, buffer, isRange ? offset : { offset, length: length ?? undefined, position });
  }

  readv(buffers, position) {
    return this.#run('readv', readv, buffers, position);
  }

  readFile(options) {
    return this.#run('readFile', operations.readFile, options);
  }

  readLines(options) {
    return require('node/readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  stat(options) {
    return this.#run('fstat', operations.fstat, options);
  }

  truncate(length) {
    return this.#run('ftruncate', operations.ftruncate, length);
  }

  utimes(atime, mtime) {
    return this.#run('futimes', operations.futimes, atime, mtime);
  }

  write(data, offset, length, position) {
    return this.#run('write', write, data, offset, length, position);
  }

  writev(buffers, position) {
    return this.#run('writev', writev, buffers, position);
  }

  writeFile(data, options) {
    return this.#run('writeFile', writeFile, data, options);
  }

  readableWebStream(options = {}) {
    if (this.#closing !== null) throw invalidState(`The FileHandle is ${this.#fd === -1 ? 'closed' : 'closing'}`);
    if (this.#isLocked) throw invalidState('The FileHandle is locked');
    validateObject(options, 'options');
    const autoClose = booleanOption(options, 'autoClose');
    this.#isLocked = true;
    const finish = () => (autoClose ? this.close() : undefined);
    return new (require('runtime/streams').ReadableStream)({
      type: 'bytes',
      autoAllocateChunkSize: WEB_CHUNK_SIZE,
      pull: async (controller) => {
        const request = controller.byobRequest;
        const count = this.#closing === null ? (await this.read(request.view)).bytesRead : 0;
        if (count === 0) {
          controller.close();
          await finish();
        }
        request.respond(count);
      },
      cancel: finish,
    });
  }

  createReadStream(options) {
    return new (require('node/fs/streams').ReadStream)(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return new (require('node/fs/streams').WriteStream)(undefined, { ...options, fd: this });
  }
}

/** The functions that a file stream calls, for one that works through `handle` and keeps it open meanwhile. */
function streamAccess(handle) {
  handle[kHold]();
  const relay = (promise, callback) =>
    promise.then((result) => callback(null, ...Object.values(result ?? {})), callback);
  return {
    read: (_fd, buffer, offset, length, position, callback) =>
      relay(handle.read(buffer, offset, length, position), callback),
    write: (_fd, buffer, offset, length, position, callback) =>
      relay(handle.write(buffer, offset, length, position), callback),
    writev: (_fd, buffers, position, callback) => relay(handle.writev(buffers, position), callback),
    fsync: (_fd, callback) => relay(handle.sync(), callback),
    close(_fd, callback) {
      const closed = handle.close();
      handle[kLetGo]();
      relay(closed, callback);
    },
  };
}

module.exports = { FileHandle, fromTransfer: (fd) => new FileHandle(fd), isChunkSource, streamAccess };
