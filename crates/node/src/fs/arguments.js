// Checks and converts the arguments that file operations share.

const { codecOf } = require('runtime/encoding/codecs');
const { Buffer } = require('node/buffer');
const { RawBuffer, isUint8Array } = require('node/buffer/create');
const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = require('node/fs/constants');

const errors = () => require('runtime/errors');
const validate = () => require('runtime/validate');

const NO_OPTIONS = Object.freeze({});
const BYTES_OR_TEXT = ['string', 'Buffer', 'TypedArray', 'DataView'];

/** A string or Uint8Array for a path that may also be a file URL. */
function toPath(path, name = 'path') {
  if (typeof path === 'string' ? !path.includes('\0') : isUint8Array(path) && !path.includes(0)) return path;
  if (typeof path === 'string' || isUint8Array(path)) {
    throw errors().invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  }
  const { fileURLToPath, isURL } = require('node/url/file');
  if (isURL(path)) return toPath(fileURLToPath(path), name);
  throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], path);
}

const pathText = (path) => (typeof path === 'string' ? path : Buffer.from(path).toString());

const isFd = (value) => typeof value === 'number' && value === (value | 0);

function toFd(fd) {
  if (!isFd(fd) || fd < 0) validate().validateInt32(fd, 'fd', 0);
  return fd | 0;
}

const WRITE = O_TRUNC | O_CREAT;
const APPEND = O_APPEND | O_CREAT;
const FLAGS = { __proto__: null };
for (const [letter, modifier, bits] of [
  ['r', '', O_RDONLY],
  ['r', 's', O_SYNC],
  ['w', '', WRITE],
  ['w', 'x', WRITE | O_EXCL],
  ['a', '', APPEND],
  ['a', 'x', APPEND | O_EXCL],
  ['a', 's', APPEND | O_SYNC],
]) {
  for (const spelling of [letter + modifier, modifier + letter]) {
    FLAGS[spelling] = letter === 'r' ? bits : bits | O_WRONLY;
    FLAGS[`${spelling}+`] = bits | O_RDWR;
  }
}

function toFlags(flags) {
  if (flags === undefined || flags === null) return O_RDONLY;
  if (typeof flags === 'string' && flags in FLAGS) return FLAGS[flags];
  if (typeof flags !== 'number') throw errors().invalidArgValue('flags', flags);
  validate().validateInt32(flags, 'flags');
  return flags | 0;
}

/** Permission bits, given as a number or in octal digits. */
function toMode(mode, fallback, name = 'mode') {
  if ((mode === undefined || mode === null) && fallback !== undefined) return fallback;
  if (typeof mode === 'string' && !/^[0-7]+$/.test(mode)) {
    throw errors().invalidArgValue(name, mode, 'must be a 32-bit unsigned integer or an octal string');
  }
  const bits = typeof mode === 'string' ? Number.parseInt(mode, 8) : mode;
  validate().validateUint32(bits, name);
  return bits >>> 0;
}

/** The mode of `access` or `copyFile`: three flag bits. */
function toFlagBits(mode) {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== 'number') {
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  }
  if (mode > -1 && mode < 8) return mode | 0;
  const range = Number.isFinite(mode) ? `: >= 0 && <= 7. Received ${Math.trunc(mode)}` : '';
  throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', `mode is out of range${range}`);
}

/** Options given as an object, an encoding's name or nothing. */
function toOptions(options) {
  if (options === undefined || options === null || typeof options === 'function') return NO_OPTIONS;
  if (typeof options !== 'string' && typeof options !== 'object') {
    throw errors().invalidArgType('options', ['string', 'Object'], options);
  }
  const given = typeof options === 'string' ? { encoding: options } : options;
  const { encoding, signal } = given;
  if (encoding && encoding !== 'buffer' && (typeof encoding !== 'string' || codecOf(encoding) === -1)) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  if (signal !== undefined) validate().validateAbortSignal(signal, 'options.signal');
  return given;
}

/** `options[name]`, which must be a boolean if it is there. */
function booleanOption(options, name, fallback = false) {
  const value = options[name] ?? fallback;
  if (typeof value !== 'boolean') validate().validateBoolean(value, `options.${name}`);
  return value;
}

function toSeconds(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(+time)) return +time;
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (native('introspect').classOf(Object(time)) === 'Date') return Date.prototype.getTime.call(time) / 1000;
  throw errors().invalidArgType(name, ['Date', 'Time in seconds'], time);
}

/** A name from the system, as a Buffer or as text. */
function decodeName(memory, encoding) {
  const bytes = new RawBuffer(memory);
  return encoding === 'buffer' ? bytes : bytes.toString(encoding || undefined);
}

/** The error of an operation that Node makes out of several system calls, such as `rm` and `cp`. */
function compoundError(code, summary, info) {
  const errno = require('node/os/constants').errno[info.code];
  return require('node/util/errors').systemError(code, summary, { ...info, errno });
}

module.exports = {
  BYTES_OR_TEXT,
  NO_OPTIONS,
  booleanOption,
  compoundError,
  decodeName,
  isFd,
  pathText,
  toFd,
  toFlagBits,
  toFlags,
  toMode,
  toOptions,
  toPath,
  toSeconds,
};
