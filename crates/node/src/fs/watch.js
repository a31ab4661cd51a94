// fs.watch and its promise form, over one inotify instance for the whole loop.

const { getContext, setContext } = require('runtime/context');
const { codedError, invalidArgType, invalidArgValue } = require('runtime/errors');
const { validateInteger, validateObject, validateOneOf } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const EventEmitter = require('node/events');
const { booleanOption, decodeName, pathText, toOptions, toPath } = require('node/fs/arguments');
const { throwIfAborted } = require('node/fs/forms');
const { lstat, readdir, stat } = require('node/fs/operations');
const { basename, join, resolve } = require('node/path/posix');
const binding = native('fs');

/** The kernel gives one descriptor to all watches of a file, so each has a set of listeners. */
const listenersByDescriptor = new Map();
let referencedWatchers = 0;

function dispatch(descriptor, isChange, name) {
  for (const listener of [...(listenersByDescriptor.get(descriptor) ?? [])])
    listener(isChange ? 'change' : 'rename', name);
}

/** Calls `onEvent(type, name)` for what happens to `path`, and returns the function that ends this. */
function subscribe(path, onEvent) {
  const context = getContext();
  const listener = (type, name) => {
    setContext(context);
    onEvent(type, name);
  };
  const descriptor = binding.addWatch(path, dispatch);
  const listeners = listenersByDescriptor.get(descriptor) ?? new Set();
  listenersByDescriptor.set(descriptor, listeners.add(listener));
  return () => {
    if (!listeners.delete(listener) || listeners.size > 0) return;
    listenersByDescriptor.delete(descriptor);
    binding.removeWatch(descriptor);
  };
}

function toIgnoreTest(rule, name) {
  if (typeof rule === 'function') return rule;
  if (native('introspect').classOf(Object(rule)) === 'RegExp') return (path) => path.search(rule) !== -1;
  if (typeof rule !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], rule);
  if (rule === '') throw invalidArgValue(name, rule, 'must be a non-empty string');
  const { compileGlob, matchesCompiled } = require('node/path/glob');
  const compiled = compileGlob(rule);
  return (path) => matchesCompiled(compiled, rule.includes('/') ? path : basename(path));
}

function toIgnoreTests(ignore) {
  if (ignore === undefined || ignore === null) return [];
  if (!Array.isArray(ignore)) return [toIgnoreTest(ignore, 'options.ignore')];
  return ignore.map((rule, index) => toIgnoreTest(rule, `options.ignore[${index}]`));
}

const isGone = (error) => error.code === 'ENOENT' || error.code === 'ENOTDIR';

class FSWatcher extends EventEmitter {
  /** How to stop watching each path, by that path from the root. */
  #subscriptions = new Map();
  #root;
  #encoding;
  #ignoreTests;
  #isClosed = false;
  #isReferenced = false;

  constructor(path, options) {
    super();
    this.#encoding = options.encoding;
    this.#ignoreTests = toIgnoreTests(options.ignore);
    const persistent = booleanOption(options, 'persistent', true);
    const recursive = booleanOption(options, 'recursive');
    try {
      if (recursive && stat(undefined, path).isDirectory()) {
        this.#root = resolve(pathText(path));
        this.#watchTree('', false);
      } else {
        const ownName = Buffer.from(basename(pathText(path)));
        this.#subscriptions.set(
          '',
          subscribe(path, (type, name) => this.#report(type, name ? Buffer.from(name) : ownName)),
        );
      }
    } catch (error) {
      this.#stop();
      if (error.code === 'ENOENT' && options.throwIfNoEntry === false) return;
      throw Object.assign(error, { filename: error.path });
    }
    if (persistent) this.ref();
  }

  #isIgnored(path) {
    return this.#ignoreTests.some((test) => test(path));
  }

  #report(type, name) {
    if (!this.#isClosed && !this.#isIgnored(`${name}`)) this.emit('change', type, decodeName(name, this.#encoding));
  }

  /** inotify sees one level, so every directory gets a watch. What a new one already holds was missed, and is reported. */
  #watchTree(folder, isNew) {
    const location = join(this.#root, folder);
    this.#subscriptions.set(
      folder,
      subscribe(location, (type, name) => name && this.#onTreeEvent(type, join(folder, decodeName(name)))),
    );
    for (const entry of readdir(undefined, location, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (isNew) this.#report('rename', Buffer.from(path));
      this.#follow(path, entry, isNew);
    }
  }

  #follow(path, entry, isNew) {
    if (this.#isClosed || this.#subscriptions.has(path) || this.#isIgnored(path)) return;
    try {
      if (entry.isDirectory()) this.#watchTree(path, isNew);
      else if (entry.isSymbolicLink())
        this.#subscriptions.set(
          path,
          subscribe(join(this.#root, path), () => this.#report('rename', Buffer.from(path))),
        );
    } catch (error) {
      if (!isGone(error)) throw error;
    }
  }

  #onTreeEvent(type, path) {
    const wasWatched = this.#subscriptions.has(path);
    if (type === 'rename' && wasWatched) this.#unsubscribe((watched) => `${watched}/`.startsWith(`${path}/`));
    this.#report(type, Buffer.from(path));
    if (type !== 'rename') return;
    try {
      const entry = lstat(undefined, join(this.#root, path), { throwIfNoEntry: false });
      if (entry) this.#follow(path, entry, !wasWatched);
    } catch (error) {
      this.emit('error', error);
    }
  }

  #unsubscribe(isWanted) {
    for (const [path, end] of this.#subscriptions) {
      if (isWanted(path) && this.#subscriptions.delete(path)) end();
    }
  }

  #stop() {
    this.unref();
    this.#isClosed = true;
    this.#unsubscribe(() => true);
  }

  #setReferenced(isReferenced) {
    if (this.#isClosed || this.#isReferenced === isReferenced) return this;
    this.#isReferenced = isReferenced;
    referencedWatchers += isReferenced ? 1 : -1;
    binding.referenceWatches(referencedWatchers > 0);
    return this;
  }

  close() {
    if (this.#isClosed) return;
    this.#stop();
    process.nextTick(() => this.emit('close'));
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }
}

function watch(filename, given, listener) {
  const options = toOptions(given);
  const watcher = new FSWatcher(toPath(filename), options);
  const onChange = typeof given === 'function' ? given : listener;
  if (onChange) watcher.on('change', onChange);
  if (options.signal) {
    const subscription = EventEmitter.addAbortListener(options.signal, () => watcher.close());
    watcher.once('close', () => subscription[Symbol.dispose]());
  }
  return watcher;
}

async function* iterateChanges(path, options = {}) {
  validateObject(options, 'options');
  const { maxQueue = 2048, overflow = 'ignore', signal } = options;
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  throwIfAborted(signal);
  const queue = [];
  let failure = null;
  let wake = () => {};
  const fail = (error) => {
    failure = error;
    wake();
  };
  const watcher = watch(path, options, (eventType, filename) => {
    if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename });
    else if (overflow === 'ignore') process.emitWarning('fs.watch maxQueue exceeded');
    else fail(codedError(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', `fs.watch() queued more than ${maxQueue} events`));
    wake();
  });
  watcher.on('error', fail).on('close', () => wake());
  try {
    for (;;) {
      throwIfAborted(signal);
      if (failure) throw failure;
      if (queue.length > 0) yield queue.shift();
      else
        await new Promise((resolveWait) => {
          wake = resolveWait;
        });
    }
  } finally {
    watcher.close();
  }
}

module.exports = { iterateChanges, watch };
