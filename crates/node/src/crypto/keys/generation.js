// New secret keys and key pairs.

const {
  validateFunction,
  validateInt32,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
} = require('runtime/validate');
const { coded, converting, errors, hashNamed } = require('node/crypto/common');
const { curveNamed } = require('runtime/crypto/keys/curves');
const { createSecretKey, privateKeyObject, publicKeyObject } = require('node/crypto/keys/object');
const { exporterFor } = require('node/crypto/keys/output');
const { randomBytes } = require('node/crypto/random');
const keys = native('keys');

const PUBLIC_EXPONENT = 0x10001;
const ONLY_IN_NODE = /^(dh|ed448|x448|ml-dsa-\d+|ml-kem-\d+|slh-dsa-.+)$/;

const unsupportedType = (type) => errors().invalidArgValue('type', type, 'must be a supported key type');

function secretLength(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  const { length } = options;
  if (type === 'aes') validateOneOf(length, 'options.length', [128, 192, 256]);
  else if (type === 'hmac') validateInteger(length, 'options.length', 8, 2 ** 31 - 1);
  else throw unsupportedType(type);
  return length >>> 3;
}

/** The hash, the mask's hash and the shortest salt that an RSA-PSS key is to be held to, if any. */
function pssLimitsOf({ hashAlgorithm, mgf1HashAlgorithm, saltLength }) {
  if (saltLength !== undefined) validateInt32(saltLength, 'options.saltLength', 0);
  if (hashAlgorithm === undefined && mgf1HashAlgorithm === undefined && saltLength === undefined) return undefined;
  const hash = hashNamed(hashAlgorithm === undefined ? 'sha1' : hashAlgorithm, 'options.hashAlgorithm');
  const unknownMask = (name) => coded('ERR_CRYPTO_INVALID_DIGEST', `Invalid MGF1 digest: ${name}`, TypeError);
  const mask =
    mgf1HashAlgorithm === undefined ? hash : hashNamed(mgf1HashAlgorithm, 'options.mgf1HashAlgorithm', unknownMask);
  return [hash.id, mask.id, saltLength ?? hash.size];
}

function curveOf(options) {
  const paramEncoding = options.paramEncoding ?? 'named';
  validateString(options.namedCurve, 'options.namedCurve');
  if (paramEncoding === 'explicit') throw errors().notImplemented('A curve without a name');
  if (paramEncoding !== 'named') throw errors().invalidArgValue('options.paramEncoding', paramEncoding);
  return curveNamed(options.namedCurve);
}

/** The arguments of the native `generate`: the kind, the size, the exponent or the divisor's size, and any limits. */
function parametersFor(type, options) {
  if (type === 'ed25519' || type === 'x25519') return [type, 0, 0, undefined];
  if (!['rsa', 'rsa-pss', 'dsa', 'ec'].includes(type)) {
    throw ONLY_IN_NODE.test(type) ? errors().notImplemented(`The key type ${type}`) : unsupportedType(type);
  }
  validateObject(options, 'options');
  if (type === 'ec') return [curveOf(options), 0, 0, undefined];
  const { modulusLength } = options;
  validateUint32(modulusLength, 'options.modulusLength');
  if (type === 'dsa') {
    const divisorLength = options.divisorLength ?? (modulusLength < 2048 ? 160 : 224);
    validateInt32(divisorLength, 'options.divisorLength', 0);
    return [type, modulusLength, divisorLength, undefined];
  }
  const publicExponent = options.publicExponent ?? PUBLIC_EXPONENT;
  validateUint32(publicExponent, 'options.publicExponent');
  return [type, modulusLength, publicExponent, type === 'rsa' ? undefined : pssLimitsOf(options)];
}

/** The function that turns the new native key into the `part` that was asked for. */
function finisherFor(part, type, options, makeObject) {
  const name = `${part}KeyEncoding`;
  const encoding = options?.[name];
  if (encoding === undefined || encoding === null) return makeObject;
  if (typeof encoding !== 'object') throw errors().invalidArgValue(`options.${name}`, encoding);
  return exporterFor(part, type, encoding, `options.${name}`);
}

function preparePair(type, options) {
  validateString(type, 'type');
  if (options !== undefined) validateObject(options, 'options');
  const toPublic = finisherFor('public', type, options, publicKeyObject);
  const toPrivate = finisherFor('private', type, options, privateKeyObject);
  const toPair = (handle) => ({ publicKey: toPublic(handle), privateKey: toPrivate(handle) });
  return { parameters: parametersFor(type, options), toPair };
}

function generateKeyPairSync(type, options) {
  const { parameters, toPair } = preparePair(type, options);
  return toPair(keys.generate(...parameters));
}

function generatePairLater(type, options, succeed, fail) {
  const { parameters, toPair } = preparePair(type, options);
  keys.generate(
    ...parameters,
    converting(toPair, (error, pair) => (error ? fail(error) : succeed(pair))),
  );
}

function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') return generateKeyPair(type, undefined, options);
  validateFunction(callback, 'callback');
  generatePairLater(type, options, (pair) => callback(null, pair.publicKey, pair.privateKey), callback);
}

Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), {
  value: (type, options) => new Promise((resolve, reject) => generatePairLater(type, options, resolve, reject)),
  configurable: true,
});

module.exports = {
  generateKey(type, options, callback) {
    const deliver = converting(createSecretKey, typeof options === 'function' ? options : callback);
    randomBytes(secretLength(type, options), deliver);
  },
  generateKeyPair,
  generateKeyPairSync,
  generateKeySync: (type, options) => createSecretKey(randomBytes(secretLength(type, options))),
};
