// `Worker`, the parent's side. A private port carries the set-up, errors and standard streams, as `[kind, value]`.

const EventEmitter = require('node/events');
const { codedError, invalidArgType } = require('runtime/errors');
const { validateArray, validateObject, validateString } = require('runtime/validate');
const { Link } = require('runtime/messaging/link');
const { linkOf } = require('runtime/messaging/port');
const { defineMissing, missingAsync } = require('node/missing');
const { MessageChannel } = require('node/worker_threads/ports');
const { environmentData, routes } = require('node/worker_threads/inherited');
const natives = native('worker');

const DEFAULT_STACK_MB = 4;
const MISSING_METHODS = ['cpuUsage', 'getHeapSnapshot', 'getHeapStatistics', 'startCpuProfile', 'startHeapProfile'];

/** `[kind, what]`: source text, a path, or a `data:` URL. */
function entryOf(filename, isEval) {
  if (isEval) {
    if (typeof filename === 'string') return ['eval', filename];
    throw require('runtime/errors').invalidArgValue(
      'options.eval',
      isEval,
      "must be false when 'filename' is not a string",
    );
  }
  if (typeof filename?.href === 'string') {
    return filename.protocol === 'data:'
      ? ['url', filename.href]
      : ['file', require('node/url/file').fileURLToPath(filename)];
  }
  if (typeof filename !== 'string') throw invalidArgType('filename', ['string', 'URL'], filename);
  if (/^\.{0,2}\//.test(filename)) return ['file', native('module').absolute(filename)];
  const rule =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  const advice = /^(file|data):/.test(filename) ? ` Wrap ${filename.slice(0, 5)} URLs with \`new URL\`.` : '';
  throw codedError(TypeError, 'ERR_WORKER_PATH', `${rule}${advice} Received "${filename}"`);
}

/** Names and values by turns, or undefined to share the process's own. */
function environmentOf(env) {
  if (env === require('node/worker_threads').SHARE_ENV) return void require('node/process/environment').share();
  if (typeof (env ?? {}) !== 'object') throw invalidArgType('options.env', ['object', 'undefined', 'null'], env);
  return Object.entries(env ?? process.env).flatMap(([name, value]) => [name, `${value}`]);
}

class Worker extends EventEmitter {
  #id;
  #name;
  #control;
  #port;
  #limits;
  #stdin = null;
  /** Readables for descriptors 1 and 2, made on first use. */
  #outputs = [];
  #exitCode;
  performance = defineMissing({}, 'worker.performance', 'eventLoopUtilization');

  constructor(filename, options = {}) {
    super();
    validateObject(options, 'options');
    const { execArgv, resourceLimits } = options;
    const [argv, name, transferList] = [options.argv || [], options.name || '', options.transferList || []];
    validateArray(argv, 'options.argv');
    if (execArgv) validateArray(execArgv, 'options.execArgv');
    validateString(name, 'options.name');
    require('node/stdio').stopHoldingLines();
    const { port1, port2 } = new MessageChannel();
    this.#name = name;
    this.#port = port1;
    this.#limits = { stackSizeMb: DEFAULT_STACK_MB, ...resourceLimits };
    const setup = {
      entry: entryOf(filename, options.eval),
      argv: argv.map(String),
      environment: environmentOf(options.env),
      environmentData,
      isForked: 'send' in process || 'NODE_CHANNEL_FD' in process.env,
      workerData: options.workerData,
      name,
      port: port2,
      resourceLimits: this.#limits,
      tracksFiles: options.trackUnmanagedFds ?? true,
      piped: [options.stdin, options.stdout, options.stderr].map(Boolean),
    };
    this.#start(
      setup,
      [port2, ...transferList],
      execArgv ? execArgv.map(String) : undefined,
      options.env?.NODE_OPTIONS?.toString(),
    );
    this.#forwardMessages();
    if (options.stdin) this.#stdin = require('node/worker_threads/streams').sendingStream(this.#control, 0);
    this.#learnRoute(this.#id);
    process.nextTick(() => process.emit('worker', this));
    require('node/diagnostics_channel').channel('worker_threads').publish({ worker: this });
  }

  get threadId() {
    return this.#exitCode === undefined ? this.#id : -1;
  }

  get threadName() {
    return this.#exitCode === undefined ? this.#name : null;
  }

  get resourceLimits() {
    return this.#exitCode === undefined ? { ...this.#limits } : {};
  }

  get stdin() {
    return this.#stdin;
  }

  get stdout() {
    return this.#output(1);
  }

  get stderr() {
    return this.#output(2);
  }

  postMessage(value, transferList) {
    if (this.#exitCode === undefined) this.#port.postMessage(value, transferList);
  }

  terminate() {
    if (this.#exitCode !== undefined) return Promise.resolve();
    this.ref();
    natives.terminate(this.#id);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    natives.setReferenced(this.#id, true);
    this.#port.ref();
  }

  unref() {
    natives.setReferenced(this.#id, false);
    this.#port.unref();
  }

  static {
    for (const name of MISSING_METHODS) {
      const value = missingAsync(`worker.${name}`);
      Object.defineProperty(Worker.prototype, name, { value, writable: true, configurable: true });
    }
  }

  /** The set-up waits on the port before the thread exists, so a value that cannot be cloned starts nothing. */
  #start(setup, transfers, execArgv, nodeOptions) {
    const [ours, theirs] = native('messaging').channel();
    this.#control = new Link(ours, {
      message: ([kind, value]) => this.#obey(kind, value),
      messageError() {},
      close() {},
    });
    try {
      this.#control.post(setup, transfers);
      const { stackSizeMb, maxOldGenerationSizeMb } = this.#limits;
      const heapMb = maxOldGenerationSizeMb > 0 ? Math.ceil(maxOldGenerationSizeMb) : undefined;
      const stackMb = +stackSizeMb || DEFAULT_STACK_MB;
      this.#id = natives.start(theirs, execArgv, stackMb, heapMb, nodeOptions, this.#exit.bind(this));
    } catch (error) {
      this.#control.close();
      this.#port.close();
      throw error;
    }
    this.#control.setReceiving(true);
  }

  #forwardMessages() {
    this.#port.on('message', (value) => this.emit('message', value));
    this.#port.on('messageerror', (error) => this.emit('messageerror', error));
    this.#port.unref();
    this.on('newListener', (name) => name === 'message' && this.listenerCount(name) === 0 && this.#port.ref());
    this.on('removeListener', (name) => name === 'message' && this.listenerCount(name) === 0 && this.#port.unref());
  }

  #learnRoute(threadId) {
    routes.down.set(threadId, this.#control);
    routes.up?.post(['descendant', threadId], undefined);
  }

  #obey(kind, value) {
    if (kind === 'online') this.emit('online');
    else if (kind === 'descendant') this.#learnRoute(value);
    else if (kind === 'route') require('node/worker_threads/routing').route(value, this.#control);
    else if (kind !== 'error') this.#output(kind).push(value);
    else {
      linkOf(this.#port).drain();
      this.emit('error', require('node/worker_threads/errors').unpackError(value));
    }
  }

  #output(fd) {
    this.#outputs[fd] ??= require('node/worker_threads/streams').receivingStream();
    if (this.#exitCode !== undefined) this.#outputs[fd].push(null);
    return this.#outputs[fd];
  }

  #exit(code, isOutOfMemory, startFault) {
    try {
      linkOf(this.#port).drain();
      this.#control.drain();
      if (isOutOfMemory) this.emit('error', require('node/worker_threads/errors').outOfMemory());
      if (startFault) this.emit('error', require('node/worker_threads/errors').initFailed(startFault));
    } finally {
      this.#exitCode = code;
      for (const [id, link] of routes.down) if (link === this.#control) routes.down.delete(id);
      for (const output of this.#outputs) output?.push(null);
      this.emit('exit', code);
      this.removeAllListeners();
    }
  }
}

module.exports = { Worker };
