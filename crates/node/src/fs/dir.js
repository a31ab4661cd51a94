// fs.opendir and fs.Dir, which reads a directory a batch of entries at a time.

const { codedError, invalidThis, missingArgs } = require('runtime/errors');
const { validateFunction, validateUint32 } = require('runtime/validate');
const { closeIfAbandoned, release } = require('node/fs/abandoned');
const { pathText, toOptions, toPath } = require('node/fs/arguments');
const { toDirents } = require('node/fs/dirent');
const { converted, promised, runSteps, step } = require('node/fs/forms');
const { join } = require('node/path/posix');
const binding = native('fs');

const closedError = () => codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

class Dir {
  /** The directory being read: the first, or in a recursive walk one below it. `fd` is -1 between them. */
  #current;
  #path;
  #options;
  #unvisited = [];
  /** Entries read and not yet handed out, last first. */
  #entries = [];
  #isClosed = false;
  /** Operations that wait for the one under way; null if there is none. */
  #waiting = null;

  constructor(fd, path, options) {
    if (fd === undefined || fd === null) throw missingArgs('handle');
    this.#path = path;
    this.#options = options;
    this.#enter(fd, path);
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  #enter(fd, path) {
    this.#current = { fd, path };
    closeIfAbandoned(this, fd);
  }

  *#leave() {
    const { fd } = this.#current;
    this.#current.fd = -1;
    release(this);
    if (fd !== -1) yield step(binding.close, fd);
  }

  *#next() {
    if (this.#isClosed) throw closedError();
    while (this.#entries.length === 0) {
      const { fd, path } = this.#current;
      const listing = fd === -1 ? null : yield step(binding.readEntries, fd);
      this.#entries = listing ? toDirents(listing, path, this.#options.encoding).reverse() : [];
      if (listing) continue;
      if (this.#unvisited.length === 0) return null;
      yield* this.#leave();
      const below = this.#unvisited.shift();
      this.#enter(yield step(binding.opendir, below), below);
    }
    const entry = this.#entries.pop();
    if (this.#options.recursive && entry.isDirectory()) {
      this.#unvisited.push(join(pathText(entry.parentPath), pathText(entry.name)));
    }
    return entry;
  }

  *#shut() {
    if (this.#isClosed) throw closedError();
    this.#isClosed = true;
    yield* this.#leave();
  }

  /** Runs `steps` after the operations before it, and never calls `done` before returning. */
  #enqueue(done, steps) {
    if (this.#waiting !== null) return void this.#waiting.push(() => this.#enqueue(done, steps));
    this.#waiting = [];
    let hasReturned = false;
    runSteps((error, result) => {
      const waiting = this.#waiting;
      this.#waiting = null;
      if (!hasReturned) return process.nextTick(done, error, result);
      for (const resume of waiting) resume();
      done(error, result);
    }, steps);
    hasReturned = true;
  }

  #runNow(steps) {
    if (this.#waiting === null || this.#isClosed) return runSteps(undefined, steps);
    const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  #start(callback, steps) {
    if (callback === undefined) return promised((done) => this.#enqueue(done, steps));
    validateFunction(callback, 'callback');
    this.#enqueue(callback, steps);
  }

  read(callback) {
    if (this.#isClosed && callback !== undefined) throw closedError();
    return this.#start(callback, this.#next());
  }

  readSync() {
    return this.#runNow(this.#next());
  }

  close(callback) {
    return this.#start(callback, this.#shut());
  }

  closeSync() {
    this.#runNow(this.#shut());
  }

  async *entries() {
    try {
      for (let entry = await this.read(); entry !== null; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.dispose]() {
    if (!this.#isClosed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#isClosed) await this.close();
  }
}

Object.defineProperty(Dir.prototype, Symbol.asyncIterator, {
  value: Dir.prototype.entries,
  writable: true,
  configurable: true,
});

function opendir(done, path, given) {
  const directory = toPath(path);
  const { bufferSize, encoding, recursive } = { bufferSize: 32, ...toOptions(given) };
  validateUint32(bufferSize, 'options.bufferSize', 1);
  return converted(
    done,
    (next) => binding.opendir(next, directory),
    (fd) => new Dir(fd, directory, { encoding, recursive }),
  );
}

module.exports = { Dir, opendir };
