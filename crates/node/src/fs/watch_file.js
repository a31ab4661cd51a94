// fs.watchFile: compares a file's status at intervals.

const { validateFunction, validateUint32 } = require('runtime/validate');
const EventEmitter = require('node/events');
const { pathText, toPath } = require('node/fs/arguments');
const { stat } = require('node/fs/metadata').operations;
const { emptyStats } = require('node/fs/stats');
const { resolve } = require('node/path/posix');
const { clearInterval, setInterval } = require('node/timers');

const DEFAULT_INTERVAL = 5007;
const COMPARED = ['ctimeMs', 'mtimeMs', 'birthtimeMs', 'size', 'mode', 'uid', 'gid', 'ino', 'dev'];

const watchers = new Map();

class StatWatcher extends EventEmitter {
  #timer;
  #isPolling = false;
  /** The last status that could be read, and the code of the last poll's error: null for none, undefined at first. */
  #known;
  #lastCode;

  constructor(path, { bigint, interval = DEFAULT_INTERVAL, persistent = true }) {
    super();
    validateUint32(interval, 'interval');
    this.#known = emptyStats(bigint);
    this.#timer = setInterval(() => this.#poll(path, bigint), Math.min(interval, 2 ** 31 - 1));
    if (!persistent) this.unref();
    this.#poll(path, bigint);
  }

  #poll(path, bigint) {
    if (this.#isPolling) return;
    this.#isPolling = true;
    const compare = (error, current) => {
      const previous = this.#known;
      const lastCode = this.#lastCode;
      this.#isPolling = false;
      this.#lastCode = error?.code ?? null;
      this.#known = current ?? previous;
      if (this.#timer === null || (lastCode === undefined && !error)) return;
      if (this.#lastCode !== lastCode || COMPARED.some((field) => this.#known[field] !== previous[field])) {
        this.emit('change', current ?? emptyStats(bigint), previous);
      }
    };
    stat(compare, path, { bigint });
  }

  stop() {
    if (this.#timer === null) return;
    clearInterval(this.#timer);
    this.#timer = null;
    process.nextTick(() => this.emit('stop'));
  }

  ref() {
    this.#timer?.ref();
    return this;
  }

  unref() {
    this.#timer?.unref();
    return this;
  }
}

function watchFile(filename, options, listener) {
  const path = resolve(pathText(toPath(filename)));
  if (typeof options !== 'object' || options === null) return watchFile(path, {}, options);
  validateFunction(listener, 'listener');
  if (!watchers.has(path)) watchers.set(path, new StatWatcher(path, options));
  return watchers.get(path).on('change', listener);
}

function unwatchFile(filename, listener) {
  const path = resolve(pathText(toPath(filename)));
  const watcher = watchers.get(path);
  if (watcher === undefined) return;
  if (typeof listener === 'function') watcher.off('change', listener);
  else watcher.removeAllListeners('change');
  if (watcher.listenerCount('change') > 0) return;
  watcher.stop();
  watchers.delete(path);
}

module.exports = { unwatchFile, watchFile };
