// New secret keys and key pairs.

const {
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
} = require('runtime/validate');
const { converting, errors } = require('node/crypto/common');
const { curveNamed } = require('node/crypto/keys/curves');
const { createSecretKey, privateKeyObject, publicKeyObject } = require('node/crypto/keys/object');
const { exporterFor } = require('node/crypto/keys/output');
const { randomBytes } = require('node/crypto/random');
const keys = native('keys');

const PUBLIC_EXPONENT = 0x10001;
const ONLY_IN_NODE = /^(rsa-pss|dsa|dh|ed448|x448|ml-dsa-\d+|ml-kem-\d+|slh-dsa-.+)$/;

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

/** The natives' name for the kind of key, and its size where there is a choice. */
function parametersFor(type, options) {
  if (type === 'ed25519' || type === 'x25519') return { kind: type, bits: 0 };
  if (type !== 'rsa' && type !== 'ec') {
    throw ONLY_IN_NODE.test(type) ? errors().notImplemented(`The key type ${type}`) : unsupportedType(type);
  }
  validateObject(options, 'options');
  if (type === 'rsa') {
    const publicExponent = options.publicExponent ?? PUBLIC_EXPONENT;
    validateUint32(options.modulusLength, 'options.modulusLength');
    validateUint32(publicExponent, 'options.publicExponent');
    if (publicExponent !== PUBLIC_EXPONENT) throw errors().notImplemented(`The RSA exponent ${publicExponent}`);
    return { kind: type, bits: options.modulusLength };
  }
  const paramEncoding = options.paramEncoding ?? 'named';
  validateString(options.namedCurve, 'options.namedCurve');
  if (paramEncoding === 'explicit') throw errors().notImplemented('A curve without a name');
  if (paramEncoding !== 'named') throw errors().invalidArgValue('options.paramEncoding', paramEncoding);
  return { kind: curveNamed(options.namedCurve), bits: 0 };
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
  return { ...parametersFor(type, options), toPair };
}

function generateKeyPairSync(type, options) {
  const { kind, bits, toPair } = preparePair(type, options);
  return toPair(keys.generate(kind, bits));
}

function generatePairLater(type, options, succeed, fail) {
  const { kind, bits, toPair } = preparePair(type, options);
  keys.generate(
    kind,
    bits,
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
