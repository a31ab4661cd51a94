// Hash, Hmac, crypto.hash and the comparison that goes with them.

const {
  BYTES_TYPES,
  coded,
  deprecate,
  errors,
  hashNamed,
  invalidDigest,
  isBytes,
  newBuffer,
  opensslError,
  toChunk,
  toSecret,
} = require('node/crypto/common');
const { Hasher, outputCodec } = require('node/crypto/hasher');
const { TRANSFORM, defineStream, initStream, kState } = require('node/crypto/lazy-stream');
const binding = native('crypto');

const unsupportedDigest = () => new Error('Digest method not supported');
const unsupportedNamedDigest = (name) => new Error(`Digest method ${name} is not supported`);

function notExtendable() {
  const message = 'error:030000B2:digital envelope routines::not XOF or invalid length';
  return opensslError('ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', message);
}

/** `wrongLength` makes the error for a length that a hash of fixed size cannot give. */
function outputLengthOf(algorithm, options, wrongLength) {
  const length = options?.outputLength;
  if (length === undefined) {
    if (algorithm.isExtendable) deprecate('DEP0198', 'SHAKE128 and SHAKE256 should be given options.outputLength.');
    return algorithm.size;
  }
  require('runtime/validate').validateUint32(length, 'options.outputLength');
  if (length !== algorithm.size && !algorithm.isExtendable) throw wrongLength(length);
  return length;
}

function unfinished(stream) {
  const hasher = stream[kState];
  if (hasher.isFinished) throw coded('ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return hasher;
}

const sharedMethods = {
  update(data, encoding) {
    unfinished(this).update(toChunk(data, encoding));
    return this;
  },

  _transform(chunk, encoding, callback) {
    this[kState].update(toChunk(chunk, encoding));
    callback();
  },

  _flush(callback) {
    this.push(this[kState].digest());
    callback();
  },
};

/** Tells the constructors that they are not called directly, which is deprecated. */
const FROM_FACTORY = Symbol('fromFactory');

/** `algorithm` is a name, or a Hash to copy. */
function Hash(algorithm, options, caller) {
  if (!new.target) return new Hash(algorithm, options);
  if (caller !== FROM_FACTORY) deprecate('DEP0179', 'crypto.Hash constructor is deprecated.');
  if (typeof algorithm !== 'string' && algorithm instanceof Hash) {
    const original = unfinished(algorithm);
    initStream(this, original.fork(outputLengthOf(original.algorithm, options, notExtendable)), options);
  } else {
    const found = hashNamed(algorithm, 'algorithm', unsupportedDigest);
    initStream(this, new Hasher(found, outputLengthOf(found, options, notExtendable), undefined), options);
  }
}

defineStream(Hash, TRANSFORM, {
  ...sharedMethods,

  copy(options) {
    return new Hash(this, options, FROM_FACTORY);
  },

  digest(encoding) {
    const hasher = unfinished(this);
    const digest = hasher.digest(encoding);
    hasher.isFinished = true;
    return digest;
  },
});

function Hmac(name, key, options, caller) {
  if (!new.target) return new Hmac(name, key, options);
  if (caller !== FROM_FACTORY) deprecate('DEP0181', 'crypto.Hmac constructor is deprecated.');
  const algorithm = hashNamed(name, 'hmac');
  if (algorithm.isExtendable) throw invalidDigest(name);
  const secret = toSecret(key, 'key', options?.encoding);
  initStream(this, new Hasher(algorithm, algorithm.size, secret), options);
  if (secret === key && typeof key !== 'string') this[kState].secureKey();
}

defineStream(Hmac, TRANSFORM, {
  ...sharedMethods,

  digest(encoding) {
    const hasher = this[kState];
    if (hasher.isFinished) return outputCodec(encoding) === undefined ? newBuffer(0) : '';
    hasher.isFinished = true;
    return hasher.digest(encoding);
  },
});

/** `options` may be just the output's encoding. */
function hash(name, input, options = 'hex') {
  if (typeof options !== 'string') require('runtime/validate').validateObject(options, 'options');
  const algorithm = hashNamed(name, 'algorithm', unsupportedNamedDigest);
  const data = toChunk(input, undefined, 'input');
  const encoding = typeof options === 'string' ? options : (options.outputEncoding ?? 'hex');
  if (typeof encoding !== 'string') throw errors().invalidArgType('outputEncoding', 'string', encoding);
  const codec = outputCodec(encoding);
  if (codec === undefined && encoding.toLowerCase() !== 'buffer')
    throw errors().invalidArgValue('outputEncoding', encoding);
  const wrongLength = (length) =>
    new Error(`Output length ${length} is invalid for ${name}, which does not support XOF`);
  const length = outputLengthOf(algorithm, typeof options === 'string' ? undefined : options, wrongLength);
  return binding.digestOnce(algorithm.id, undefined, data, length, codec);
}

function timingSafeEqual(first, second) {
  if (!isBytes(first) || !isBytes(second)) {
    // The value is left out of the message, since it may be a secret.
    const message = `The "buf${isBytes(first) ? 2 : 1}" argument must be an instance of ${errors().listOf(BYTES_TYPES)}.`;
    throw coded('ERR_INVALID_ARG_TYPE', message, TypeError);
  }
  if (first.byteLength !== second.byteLength) {
    throw coded('ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length', RangeError);
  }
  return binding.equalInConstantTime(first, second);
}

module.exports = {
  Hash,
  Hmac,
  createHash: (algorithm, options) => new Hash(algorithm, options, FROM_FACTORY),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options, FROM_FACTORY),
  getHashes: () => binding.hashNames().sort(),
  hash,
  timingSafeEqual,
};
