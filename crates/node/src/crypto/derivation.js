// Keys from passwords and from other keys: PBKDF2, scrypt and HKDF. Each native runs on the pool if given a callback.

const {
  validateFunction,
  validateInt32,
  validateInteger,
  validateString,
  validateUint32,
} = require('runtime/validate');
const {
  coded,
  converting,
  errors,
  hashNamed,
  invalidDigest,
  newBuffer,
  toBuffer,
  toData,
  toSecret,
} = require('node/crypto/common');
const binding = native('derivation');

const LONGEST_INFO = 1024;
const SCRYPT_MEMORY = 32 * 1024 * 1024;
const HKDF_KEY_TYPES = ['string', 'SecretKeyObject', 'ArrayBuffer', 'TypedArray', 'DataView', 'Buffer'];
const HKDF_DATA_TYPES = ['string', 'ArrayBuffer', 'TypedArray', 'DataView', 'Buffer'];

function fixedHash(name) {
  const algorithm = hashNamed(name, 'digest');
  if (algorithm.isExtendable) throw invalidDigest(name);
  return algorithm;
}

/** Checks the arguments, and returns the call that is left to make. So do the two below. */
function preparePbkdf2(password, salt, iterations, length, digest) {
  validateString(digest, 'digest');
  toData(password, 'password');
  toData(salt, 'salt');
  validateInt32(iterations, 'iterations', 1);
  validateInt32(length, 'keylen', 0);
  const { id } = fixedHash(digest);
  return (callback) => binding.pbkdf2(id, password, salt, iterations, length, callback);
}

/** Zero, like nothing, gives the default. */
function scryptOption(options, name, longName, fallback) {
  const [short, long] = [options[name], options[longName]];
  if (short !== undefined) validateUint32(short, name);
  if (long === undefined) return short || fallback;
  if (short !== undefined) throw require('node/util/errors').incompatibleOptions(name, longName);
  validateUint32(long, longName);
  return long || fallback;
}

function prepareScrypt(password, salt, length, options) {
  toData(password, 'password');
  toData(salt, 'salt');
  validateInt32(length, 'keylen', 0);
  const cost = scryptOption(options, 'N', 'cost', 16384);
  const blockSize = scryptOption(options, 'r', 'blockSize', 8);
  const parallelization = scryptOption(options, 'p', 'parallelization', 1);
  const { maxmem = 0 } = options;
  validateInteger(maxmem, 'maxmem', 0);
  // The bounds of RFC 7914, section 2, and the memory as OpenSSL counts it.
  const isValid =
    cost > 1 && (cost & (cost - 1)) === 0 && cost < 2 ** (16 * blockSize) && blockSize * parallelization < 2 ** 30;
  if (!isValid || 128 * blockSize * (cost + parallelization + 2) > (maxmem || SCRYPT_MEMORY)) {
    const message = 'Invalid scrypt params: error:030000AC:digital envelope routines::memory limit exceeded';
    throw coded('ERR_CRYPTO_INVALID_SCRYPT_PARAMS', message, RangeError);
  }
  return (callback) => binding.scrypt(password, salt, cost, blockSize, parallelization, length, callback);
}

function prepareHkdf(digest, key, salt, info, length) {
  validateString(digest, 'digest');
  const secret = toSecret(key, 'ikm', undefined, HKDF_KEY_TYPES);
  toData(salt, 'salt', undefined, HKDF_DATA_TYPES);
  const infoBytes = toBuffer(info, 'info', undefined, HKDF_DATA_TYPES);
  validateInteger(length, 'length', 0);
  if (infoBytes.length > LONGEST_INFO) {
    throw errors().outOfRange('info', `must not contain more than ${LONGEST_INFO} bytes`, infoBytes.length);
  }
  const { id, size } = fixedHash(digest);
  if (length > 255 * size) throw coded('ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length', RangeError);
  return (callback) => binding.hkdf(id, secret, salt, infoBytes, length, callback);
}

module.exports = {
  pbkdf2(password, salt, iterations, length, digest, callback) {
    const name = typeof digest === 'function' ? undefined : digest;
    preparePbkdf2(password, salt, iterations, length, name)(converting(newBuffer, callback));
  },

  pbkdf2Sync: (password, salt, iterations, length, digest) =>
    newBuffer(preparePbkdf2(password, salt, iterations, length, digest)()),

  scrypt(password, salt, length, options, callback) {
    const hasOptions = callback !== undefined;
    prepareScrypt(
      password,
      salt,
      length,
      (hasOptions && options) || {},
    )(converting(newBuffer, hasOptions ? callback : options));
  },

  scryptSync: (password, salt, length, options) => newBuffer(prepareScrypt(password, salt, length, options || {})()),

  hkdf(digest, key, salt, info, length, callback) {
    const derive = prepareHkdf(digest, key, salt, info, length);
    validateFunction(callback, 'callback');
    derive(callback);
  },

  hkdfSync: (digest, key, salt, info, length) => prepareHkdf(digest, key, salt, info, length)(),
};
