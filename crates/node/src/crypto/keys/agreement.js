// Elliptic-curve Diffie-Hellman: crypto.diffieHellman for key objects, and the ECDH class for bare points.

const { validateObject, validateString } = require('runtime/validate');
const { coded, converting, encodeOutput, errors, newBuffer, toBuffer } = require('node/crypto/common');
const { curveNamed, getCurves, typeOfKind } = require('runtime/crypto/keys/curves');
const { readKey } = require('node/crypto/keys/input');
const keys = native('keys');

const kCurve = Symbol('curve');
const kKey = Symbol('key');

/** The first byte of a point in each form (SEC 1, section 2.3.3), before the parity of y is added. */
const COMPRESSED = 2;
const HYBRID = 6;

const failed = (message) => coded('ERR_CRYPTO_OPERATION_FAILED', message);

function diffieHellman(options, callback) {
  validateObject(options, 'options');
  const deliver = callback === undefined ? undefined : converting(newBuffer, callback);
  const ours = readKey(options.privateKey, true, 'options.privateKey');
  const theirs = readKey(options.publicKey, false, 'options.publicKey');
  const [type, theirType] = [ours, theirs].map((handle) => typeOfKind(keys.kindOf(handle)));
  if (type !== theirType || (type !== 'ec' && type !== 'x25519')) {
    throw coded('ERR_CRYPTO_INCOMPATIBLE_KEY', `Incompatible key types for Diffie-Hellman: ${type} and ${theirType}`);
  }
  const secret = keys.sharedSecret(ours, theirs, deliver);
  return deliver === undefined ? newBuffer(secret) : undefined;
}

/** The native key for a point or a scalar. `refusal` makes the error for one that is not on the curve. */
function readRaw(curve, isPrivate, key, encoding, refusal) {
  const bytes = toBuffer(key, 'key', encoding);
  try {
    return keys.fromRaw(curve, isPrivate, bytes);
  } catch {
    throw refusal();
  }
}

function writePoint(handle, encoding, format) {
  const point = newBuffer(keys.toRaw(handle, false));
  if (!format || format === 'uncompressed') return encodeOutput(point, encoding);
  if (format !== 'compressed' && format !== 'hybrid') {
    throw coded('ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`, TypeError);
  }
  point[0] = (format === 'hybrid' ? HYBRID : COMPRESSED) + (point.at(-1) & 1);
  return encodeOutput(format === 'hybrid' ? point : point.subarray(0, (point.length + 1) / 2), encoding);
}

function ECDH(curve) {
  if (!(this instanceof ECDH)) return new ECDH(curve);
  validateString(curve, 'curve');
  this[kCurve] = curveNamed(curve);
  this[kKey] = null;
}

function keyOf(ecdh, purpose) {
  if (ecdh[kKey] === null) throw failed(`Failed to ${purpose}`);
  return ecdh[kKey];
}

Object.assign(ECDH.prototype, {
  generateKeys(encoding, format) {
    this[kKey] = keys.generate(this[kCurve], 0, 0);
    return this.getPublicKey(encoding, format);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const refusal = () => coded('ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', 'Public key is not valid for specified curve');
    const theirs = readRaw(this[kCurve], false, key, inputEncoding, refusal);
    return encodeOutput(newBuffer(keys.sharedSecret(keyOf(this, 'compute ECDH key'), theirs)), outputEncoding);
  },

  getPublicKey(encoding, format) {
    return writePoint(keyOf(this, 'get ECDH public key'), encoding, format);
  },

  /** Without leading zeros. */
  getPrivateKey(encoding) {
    const scalar = newBuffer(keys.toRaw(keyOf(this, 'get ECDH private key'), true));
    return encodeOutput(scalar.subarray(scalar.findIndex(Boolean)), encoding);
  },

  setPrivateKey(key, encoding) {
    const refusal = () =>
      coded('ERR_CRYPTO_INVALID_KEYTYPE', 'Private key is not valid for specified curve.', RangeError);
    this[kKey] = readRaw(this[kCurve], true, key, encoding, refusal);
    return this;
  },

  setPublicKey() {
    throw errors().notImplemented('ECDH.setPublicKey');
  },
});

ECDH.convertKey = (key, curve, inputEncoding, outputEncoding, format) => {
  validateString(curve, 'curve');
  const refusal = () => failed('Failed to convert Buffer to EC_POINT');
  return writePoint(readRaw(curveNamed(curve), false, key, inputEncoding, refusal), outputEncoding, format);
};

module.exports = { ECDH, createECDH: (curve) => new ECDH(curve), diffieHellman, getCurves };
