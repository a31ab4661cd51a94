// Signing and verifying: in one call, or piece by piece with Sign and Verify.

const { validateFunction } = require('runtime/validate');
const {
  coded,
  converting,
  encodeOutput,
  errors,
  hashNamed,
  newBuffer,
  toBuffer,
  toChunk,
  toData,
} = require('node/crypto/common');
const { Hasher } = require('node/crypto/hasher');
const { typeOfKind } = require('runtime/crypto/keys/curves');
const { readKey } = require('node/crypto/keys/input');
const { WRITABLE, defineStream, initStream, kState } = require('node/crypto/lazy-stream');
const keys = native('keys');

function integerOption(options, name) {
  const value = options?.[name];
  if (value === undefined) return undefined;
  if (value !== (value | 0)) throw errors().invalidArgValue(`options.${name}`, value);
  return value;
}

/** The options beside a key, in the order of `Scheme` in binding.rs. */
function schemeOf(algorithm, options) {
  const dsaEncoding = options?.dsaEncoding === undefined ? 'der' : options.dsaEncoding;
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363')
    throw errors().invalidArgValue('options.dsaEncoding', dsaEncoding);
  const padding = integerOption(options, 'padding');
  return [algorithm?.id, padding, integerOption(options, 'saltLength'), dsaEncoding !== 'der'];
}

const optionalHash = (name) => (name === undefined || name === null ? undefined : hashNamed(name, 'algorithm'));

function checkKeyGiven(key) {
  if (!key) throw coded('ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
}

function checkNoContext(options) {
  if (options?.context?.byteLength > 0) throw errors().notImplemented('A signature with a context');
}

function sign(name, data, key, callback) {
  const deliver = callback === undefined ? undefined : converting(newBuffer, callback);
  toData(data, 'data');
  checkKeyGiven(key);
  checkNoContext(key);
  const signature = keys.sign(readKey(key, true), schemeOf(optionalHash(name), key), data, false, deliver);
  return deliver === undefined ? newBuffer(signature) : undefined;
}

function verify(name, data, key, signature, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  toData(data, 'data');
  toData(signature, 'signature');
  checkNoContext(key);
  return keys.verify(readKey(key, false), schemeOf(optionalHash(name), key), data, false, signature, callback);
}

const unknownDigest = () => coded('ERR_CRYPTO_INVALID_DIGEST', 'Invalid digest', TypeError);

function begin(stream, name, options) {
  const algorithm = hashNamed(name, 'algorithm', unknownDigest);
  initStream(stream, new Hasher(algorithm, algorithm.size, undefined), options);
}

function unfinished(stream) {
  if (stream[kState].isFinished) throw coded('ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  return stream[kState];
}

/** The digest of all that was written, for the native key `handle`. */
function finish(stream, handle) {
  const hasher = unfinished(stream);
  if (keys.kindOf(handle) === 'ed25519')
    throw coded('ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
  hasher.isFinished = true;
  return hasher.digest();
}

const sharedMethods = {
  update(data, encoding) {
    unfinished(this).update(toChunk(data, encoding));
    return this;
  },

  _write(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },
};

function Sign(name, options) {
  if (!(this instanceof Sign)) return new Sign(name, options);
  begin(this, name, options);
}

defineStream(Sign, WRITABLE, {
  ...sharedMethods,

  sign(key, encoding) {
    checkKeyGiven(key);
    const handle = readKey(key, true, 'privateKey');
    const scheme = schemeOf(this[kState].algorithm, key);
    return encodeOutput(newBuffer(keys.sign(handle, scheme, finish(this, handle), true)), encoding);
  },
});

function Verify(name, options) {
  if (!(this instanceof Verify)) return new Verify(name, options);
  begin(this, name, options);
}

/** An IEEE P1363 signature is two numbers, each as long as a coordinate of the key's point. */
function checkFixedLength(handle, signature) {
  if (typeOfKind(keys.kindOf(handle)) === 'ec' && signature.length !== keys.toRaw(handle, false).byteLength - 1) {
    throw coded('ERR_CRYPTO_OPERATION_FAILED', 'Malformed signature');
  }
}

defineStream(Verify, WRITABLE, {
  ...sharedMethods,

  verify(key, signature, encoding) {
    const handle = readKey(key, false);
    const scheme = schemeOf(this[kState].algorithm, key);
    const bytes = toBuffer(signature, 'signature', encoding);
    if (key.dsaEncoding === 'ieee-p1363') checkFixedLength(handle, bytes);
    return keys.verify(handle, scheme, finish(this, handle), true, bytes);
  },
});

module.exports = {
  Sign,
  Verify,
  createSign: (name, options) => new Sign(name, options),
  createVerify: (name, options) => new Verify(name, options),
  sign,
  verify,
};
