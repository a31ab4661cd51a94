// From the arguments of `spawn` and its relatives to a command that Rust can start.

const { codedError, invalidArgType, invalidArgValue } = require('runtime/errors');
const { errnoError } = require('runtime/errors/system');
const {
  validateBoolean,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
} = require('runtime/validate');

const { createCommand } = native('child');

/** What a child's descriptor is when it is not one of ours. The numbers are those of mod.rs. */
const IGNORE = -1;
const PIPE = -2;
const STANDARD_COUNT = 3;
const DEFAULT_MAX_BUFFER = 1024 * 1024;

const signals = () => require('node/os/constants').signals;

let hasWarnedOfShellArguments = false;

function withoutNulls(value, name) {
  if (typeof value === 'string' && value.includes('\0')) {
    throw invalidArgValue(name, value, 'must be a string without null bytes');
  }
  return value;
}

function validateText(value, name) {
  validateString(value, name);
  withoutNulls(value, name);
}

/** A path given as a string, a Buffer or a file URL. */
function pathOf(value, name) {
  if (typeof value === 'string') return withoutNulls(value, name);
  const path = require('node/fs/arguments').toPath(value, name);
  return typeof path === 'string' ? path : require('node/buffer').Buffer.from(path).toString();
}

function signalNumber(signal) {
  const number = typeof signal === 'string' ? signals()[signal.toUpperCase()] : signal;
  if (typeof number === 'number' && signalName(number) !== undefined) return number;
  throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${String(signal)}`);
}

const signalName = (number) => Object.keys(signals()).find((name) => signals()[name] === number);

/** Checks the `timeout`, `maxBuffer` and `killSignal` options. */
function validateLimits({ timeout, maxBuffer, killSignal }) {
  if (timeout != null) validateInteger(timeout, 'timeout', 0);
  if (maxBuffer != null) validateNumber(maxBuffer, 'options.maxBuffer', 0);
  if (killSignal == null) return;
  if (typeof killSignal !== 'string' && typeof killSignal !== 'number') {
    throw invalidArgType('options.killSignal', ['string', 'number'], killSignal);
  }
  signalNumber(killSignal);
}

function validateOptions(options) {
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    if (options[name] != null) validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ['uid', 'gid']) {
    if (options[name] != null) validateInt32(options[name], `options.${name}`);
  }
  const { shell, argv0 } = options;
  if (shell != null && typeof shell !== 'boolean' && typeof shell !== 'string') {
    throw invalidArgType('options.shell', ['boolean', 'string'], shell);
  }
  withoutNulls(shell, 'options.shell');
  if (argv0 != null) validateText(argv0, 'options.argv0');
}

/** Inherited properties count, as in Node. */
function environmentPairs(env) {
  const pairs = [];
  for (const name in env) {
    const value = env[name];
    if (value === undefined) continue;
    const pair = `${name}=${value}`;
    if (pair.includes('\0')) withoutNulls(name.includes('\0') ? name : `${value}`, `options.env['${name}']`);
    pairs.push(pair);
  }
  return pairs;
}

function throughShell(shell, file, args) {
  if (args.length > 0 && !hasWarnedOfShellArguments) {
    hasWarnedOfShellArguments = true;
    const warning =
      'Passing args to a child process with shell option true can lead to security vulnerabilities, ' +
      'as the arguments are not escaped, only concatenated.';
    process.emitWarning(warning, 'DeprecationWarning', 'DEP0190');
  }
  return [typeof shell === 'string' ? shell : '/bin/sh', '-c', [file, ...args].join(' ')];
}

/** Reads `(file, args?, options?)` as the options of `ChildProcess.prototype.spawn`. */
function spawnOptionsOf(file, second, third) {
  validateText(file, 'file');
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  if (second != null && typeof second !== 'object') throw invalidArgType('args', 'object', second);
  const args = Array.isArray(second) ? Array.from(second, (arg, i) => withoutNulls(arg, `args[${i}]`)) : [];
  const given = second == null || Array.isArray(second) ? third : second;
  if (given !== undefined) validateObject(given, 'options');
  // With no prototype, so that a polluted Object.prototype cannot choose the shell, the user or the directory.
  const options = { __proto__: null, ...given };
  if (options.cwd != null) options.cwd = pathOf(options.cwd, 'options.cwd');
  validateOptions(options);
  const [program, ...rest] = options.shell ? throughShell(options.shell, file, args) : [file, ...args];
  options.file = program;
  options.args = [options.argv0 ?? program, ...rest];
  options.envPairs = environmentPairs(options.env || process.env);
  return options;
}

/** Reads `(args?, options?, callback?)`, in which any may be left out. */
function execArgumentsOf(...given) {
  const args = Array.isArray(given[0]) || given[0] == null ? (given.shift() ?? []) : [];
  const options = typeof given[0] === 'function' ? {} : (given.shift() ?? {});
  validateObject(options, 'options');
  if (given[0] != null && typeof given[0] !== 'function') throw invalidArgType('callback', 'Function', given[0]);
  return { args, options, callback: given[0] };
}

function shellOptionsOf(command, options) {
  validateText(command, 'command');
  const own = { __proto__: null, ...options };
  if (typeof own.shell !== 'string') own.shell = true;
  return own;
}

function stdioListOf(stdio) {
  if (Array.isArray(stdio)) return Array.from({ length: Math.max(stdio.length, STANDARD_COUNT) }, (_, i) => stdio[i]);
  if (!['ignore', 'inherit', 'overlapped', 'pipe'].includes(stdio)) throw invalidArgValue('stdio', stdio);
  return [stdio, stdio, stdio];
}

function sourceOf(entry, number) {
  if (entry == null) return number < STANDARD_COUNT ? PIPE : IGNORE;
  if (entry === 'ignore') return IGNORE;
  if (entry === 'inherit') return number;
  if (entry === 'pipe' || entry === 'overlapped' || entry === 'ipc' || (typeof entry === 'number' && entry < 0)) {
    return PIPE;
  }
  const fd = typeof entry === 'number' ? entry : (entry.fd ?? entry._handle?.fd);
  if (typeof fd === 'number' && fd >= 0) return fd | 0;
  if (typeof entry !== 'string' && !ArrayBuffer.isView(entry)) throw invalidArgValue('stdio', entry);
  const shown = require('runtime/inspect').inspect(entry);
  const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${shown}`;
  throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
}

/** `sources` has a descriptor, IGNORE or PIPE for each of the child's. */
function commandOf({ file, args = [file], cwd, detached, uid, gid }, envPairs, sources) {
  const words = [file, args.map((arg) => `${arg}`)];
  return createCommand(words, envPairs, cwd || undefined, sources, Boolean(detached), [uid ?? -1, gid ?? -1]);
}

function spawnError(errno, caller, file, args) {
  return Object.assign(errnoError(errno, `${caller} ${file}`), { path: file, spawnargs: args.slice(1) });
}

module.exports = {
  commandOf,
  DEFAULT_MAX_BUFFER,
  execArgumentsOf,
  PIPE,
  pathOf,
  shellOptionsOf,
  signalName,
  signalNumber,
  sourceOf,
  spawnError,
  spawnOptionsOf,
  stdioListOf,
  validateLimits,
  withoutNulls,
};
