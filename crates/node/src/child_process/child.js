// ChildProcess: 'spawn' is a tick, 'exit' comes from poll, and 'close' waits for that and for the child's output.

const { codedError } = require('runtime/errors');
const { errnoError, errnoName } = require('runtime/errors/system');
const { StreamHandle } = require('runtime/socket');
const { validateArray, validateObject, validateOneOf, validateString } = require('runtime/validate');
const {
  commandOf,
  PIPE,
  signalName,
  signalNumber,
  sourceOf,
  spawnError,
  stdioListOf,
} = require('node/child_process/command');
const { channel, tracingChannel } = require('node/diagnostics_channel');
const EventEmitter = require('node/events');
const { Socket } = require('node/net/socket');

const binding = native('child');
const createdChildren = channel('child_process');
const spawnTrace = tracingChannel('child_process.spawn');

/** Failures to start that come as an 'error' event. Any other is thrown. */
const REPORTED_FAILURES = ['EACCES', 'EAGAIN', 'EMFILE', 'ENFILE', 'ENOENT'];
const SIGTERM = 15;

/** The process while it runs. */
const kProcess = Symbol('process');
/** How many of the exit, the outputs and the channel have yet to end. */
const kOpenParts = Symbol('openParts');
/** Marks a stream that another child now reads. */
const kHandedOn = Symbol('handedOn');

function ChildProcess() {
  EventEmitter.call(this);
  this[kProcess] = null;
  this[kOpenParts] = 1;
  this.connected = false;
  this.signalCode = null;
  this.exitCode = null;
  this.killed = false;
  this.spawnfile = null;
  createdChildren.publish({ process: this });
}
Object.setPrototypeOf(ChildProcess.prototype, EventEmitter.prototype);
Object.setPrototypeOf(ChildProcess, EventEmitter);

function endPart(child) {
  if (--child[kOpenParts] === 0) child.emit('close', child.exitCode, child.signalCode);
}

/** Output that nobody reads would otherwise put off 'close' for ever. */
function drainOutput(child) {
  for (const stream of child.stdio ?? []) {
    if (stream?.readable && !stream[kHandedOn]) stream.resume();
  }
}

/** A negative `code` is the errno of a failure to start. */
function onExit(child, code, signal) {
  if (signal !== 0) child.signalCode = signalName(signal) ?? '';
  else child.exitCode = code;
  child[kProcess] = null;
  child.stdin?.destroy();
  if (code < 0) child.emit('error', spawnError(code, 'spawn', child.spawnfile, child.spawnargs));
  else child.emit('exit', child.exitCode, child.signalCode);
  process.nextTick(drainOutput, child);
  endPart(child);
}

function openPipe(fd) {
  const handle = new StreamHandle();
  handle.open(fd);
  return handle;
}

/** Without `fd` the child never started, and its output is empty. */
function createPipeStream(child, number, fd) {
  const stream = new Socket({ handle: fd === undefined ? undefined : openPipe(fd), readable: number > 0 });
  if (number === 0) return stream;
  if (fd === undefined) stream.push(null);
  child[kOpenParts]++;
  return stream.on('close', () => endPart(child));
}

/** From now on the child alone reads `stream`. */
function handOn(stream) {
  if (!(stream instanceof Socket) || stream.fd !== undefined || !stream._handle) return;
  stream._handle.readStop();
  stream.pause();
  stream._readableState.reading = false;
  stream[kHandedOn] = true;
}

function openChannel(child, fd, serialization) {
  const { Channel } = require('node/child_process/ipc');
  child[kOpenParts]++;
  child.channel = new Channel(child, openPipe(fd), serialization, () => endPart(child));
}

function channelNumberOf(stdio) {
  const number = stdio.indexOf('ipc');
  if (number === stdio.lastIndexOf('ipc')) return number;
  throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
}

Object.assign(ChildProcess.prototype, {
  spawn(options) {
    validateObject(options, 'options');
    const stdio = stdioListOf(options.stdio || 'pipe');
    const sources = stdio.map(sourceOf);
    const channelNumber = channelNumberOf(stdio);
    const { serialization = 'json', envPairs = [], file, args = [] } = options;
    validateOneOf(options.serialization, 'options.serialization', [undefined, 'json', 'advanced']);
    validateArray(envPairs, 'options.envPairs');
    validateString(file, 'options.file');
    validateArray(args, 'options.args');
    this.spawnfile = file;
    this.spawnargs = args;

    const channelPairs = [`NODE_CHANNEL_FD=${channelNumber}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`];
    const command = commandOf(options, channelNumber === -1 ? envPairs : [...channelPairs, ...envPairs], sources);
    spawnTrace.start.publish({ process: this, options });
    const outcome = binding.start(command, (code, signal) => onExit(this, code, signal));
    let pipes = [];
    if (typeof outcome === 'number') {
      const code = errnoName(outcome);
      const error = errnoError(outcome, 'spawn');
      spawnTrace.error.publish({ process: this, error });
      if (!REPORTED_FAILURES.includes(code)) throw error;
      process.nextTick(onExit, this, outcome, 0);
      if (code === 'EMFILE' || code === 'ENFILE') return outcome;
      this.pid = undefined;
    } else {
      [this[kProcess], this.pid, pipes] = outcome;
      process.nextTick(() => this.emit('spawn'));
      stdio.forEach(handOn);
      spawnTrace.end.publish({ process: this });
    }

    const streams = sources.map((source, i) =>
      source === PIPE && i !== channelNumber ? createPipeStream(this, i, pipes[i]) : null,
    );
    [this.stdin, this.stdout, this.stderr] = streams;
    this.stdio = streams;
    if (channelNumber !== -1) openChannel(this, pipes[channelNumber] ?? -1, serialization);
    return typeof outcome === 'number' ? outcome : 0;
  },

  kill(signal) {
    const number = signal === undefined ? SIGTERM : signal === 0 ? 0 : signalNumber(signal);
    if (this[kProcess] === null) return false;
    const errno = binding.kill(this[kProcess], number);
    if (errno === 0) this.killed = true;
    else this.emit('error', errnoError(errno, 'kill'));
    return errno === 0;
  },

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },

  ref() {
    if (this[kProcess] !== null) binding.setReferenced(this[kProcess], true);
  },

  unref() {
    if (this[kProcess] !== null) binding.setReferenced(this[kProcess], false);
  },
});

module.exports = { ChildProcess };
