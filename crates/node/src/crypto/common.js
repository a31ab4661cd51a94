// What the parts of node:crypto share: inputs, outputs and errors.

const { Buffer } = require('node/buffer');
const { RawBuffer, asBuffer } = require('node/buffer/create');
const { findHash } = require('runtime/crypto/hashes');
const { HEX, UTF8, codecOf } = require('runtime/encoding/codecs');

const BYTES_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
const DATA_TYPES = ['string', ...BYTES_TYPES];
const VIEW_TYPES = ['string', 'Buffer', 'TypedArray', 'DataView'];
const KEY_TYPES = [...DATA_TYPES, 'KeyObject', 'CryptoKey'];
const HASHES_ONLY_IN_NODE = /sm3|^keccak-|^md5-sha1$|256[/-]192$/i;

const errors = () => require('runtime/errors');
const coded = (code, message, Base = Error) => errors().codedError(Base, code, message);

const opensslError = (code, message) => require('runtime/crypto/failure').opensslError(code, message);

/** A Buffer of a length, over an ArrayBuffer, or with a copy of a view. */
const newBuffer = (source) => (typeof source === 'number' ? Buffer.alloc(source) : new RawBuffer(source));

const isBytes = (value) => ArrayBuffer.isView(value) || require('runtime/types').isAnyArrayBuffer(value);

/** Natives take bytes, or a string to read as UTF-8. `types` are those that an error lists. */
function toData(value, name, encoding = undefined, types = DATA_TYPES) {
  if (typeof value === 'string') return encoding === undefined ? value : toBuffer(value, name, encoding);
  if (!isBytes(value)) throw errors().invalidArgType(name, types, value);
  return value;
}

/** Shares the memory of bytes. */
function toBuffer(value, name, encoding = undefined, types = DATA_TYPES) {
  if (typeof value === 'string') return Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding);
  toData(value, name, undefined, types);
  return ArrayBuffer.isView(value) ? asBuffer(value) : Buffer.from(value);
}

/** The argument of an `update` method, which takes no ArrayBuffer and reads an unknown encoding as UTF-8. */
function toChunk(value, encoding, name = 'data') {
  if (typeof value !== 'string') {
    if (!ArrayBuffer.isView(value)) throw errors().invalidArgType(name, VIEW_TYPES, value);
    return value;
  }
  if (encoding === undefined || codecOf(encoding) <= UTF8) return value;
  if (value.length % 2 !== 0 && codecOf(encoding) === HEX) {
    throw errors().invalidArgValue('encoding', encoding, `is invalid for data of length ${value.length}`);
  }
  return toBuffer(value, name, encoding);
}

/** The bytes of a symmetric key. Those of a KeyObject must not be changed. */
function toSecret(key, name, encoding, types = KEY_TYPES) {
  if (typeof key === 'string' || isBytes(key)) return toData(key, name, encoding);
  const { asKeyObject, contentsOf } = require('node/crypto/keys/object');
  const object = asKeyObject(key);
  if (object === undefined) throw errors().invalidArgType(name, types, key);
  return contentsOf(object, 'secret');
}

const encodeOutput = (buffer, encoding) => (encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer);

/** Makes a native's callback of the user's. `convert` is applied to a result, and may throw. */
function converting(convert, callback) {
  require('runtime/validate').validateFunction(callback, 'callback');
  return (error, result) => {
    if (error) return callback(error);
    let converted;
    try {
      converted = convert(result);
    } catch (failure) {
      return callback(failure);
    }
    return callback(null, converted);
  };
}

const invalidDigest = (name) => coded('ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`, TypeError);

/** `unknown` makes the error for a name that Node does not know either. */
function hashNamed(name, argumentName, unknown = invalidDigest) {
  if (typeof name !== 'string') throw errors().invalidArgType(argumentName, 'string', name);
  const algorithm = findHash(name);
  if (algorithm !== undefined) return algorithm;
  throw HASHES_ONLY_IN_NODE.test(name) ? errors().notImplemented(`The hash ${name}`) : unknown(name);
}

const warned = new Set();

function deprecate(code, message) {
  if (!warned.has(code)) process.emitWarning(message, 'DeprecationWarning', code);
  warned.add(code);
}

module.exports = {
  BYTES_TYPES,
  DATA_TYPES,
  KEY_TYPES,
  coded,
  converting,
  deprecate,
  encodeOutput,
  errors,
  hashNamed,
  invalidDigest,
  isBytes,
  newBuffer,
  opensslError,
  toBuffer,
  toChunk,
  toData,
  toSecret,
};
