// The algorithms that use a pair of keys: RSA, ECDSA, ECDH, Ed25519 and X25519. index.js says what one provides.

const { curveNamed } = require('runtime/crypto/keys/curves');
const { keyStates } = require('runtime/crypto/subtle/key');
const { domError, hashIdOf, later, operationFailed, typeError } = require('runtime/crypto/subtle/parameters');
const keys = native('keys');

// OpenSSL's numbers for RSA paddings.
const OAEP = 4;
const PSS = 6;

const SIGNING = { jwkUse: 'sig', usages: { public: ['verify'], private: ['sign'] } };
const AGREEING = { jwkUse: 'enc', usages: { public: [], private: ['deriveKey', 'deriveBits'] }, deriveBits };

const generate = (kind, bits = 0, exponent = 0) =>
  later((done) => keys.generate(kind, bits, exponent, undefined, done));

function checkKind(material, kind) {
  if (keys.kindOf(material) !== kind) throw domError('DataError', 'Invalid key type');
}

/** `schemeOf(parameters, key)` gives the natives' options for a signature. */
const signing = (schemeOf) => ({
  ...SIGNING,
  sign: (parameters, key, data) =>
    later((done) => keys.sign(key.material, schemeOf(parameters, key), data, false, done)),
  verify: (parameters, key, signature, data) =>
    later((done) => keys.verify(key.material, schemeOf(parameters, key), data, false, signature, done)),
});

async function deriveBits(parameters, key, length) {
  const peer = keyStates.peek(parameters.required('public'));
  if (peer === undefined)
    throw typeError('ERR_INVALID_ARG_TYPE', "Failed to normalize algorithm: 'public' is not of type CryptoKey.");
  if (peer.type !== 'public') throw domError('InvalidAccessError', 'algorithm.public must be a public key');
  if (keys.kindOf(peer.material) !== keys.kindOf(key.material) || peer.algorithm.name !== key.algorithm.name) {
    throw domError('InvalidAccessError', 'The public and private keys must be of the same type');
  }
  const secret = await later((done) => keys.sharedSecret(key.material, peer.material, done));
  if (length === null) return secret;
  if (length > 8 * secret.byteLength) throw domError('OperationError', 'derived bit length is too small');
  const bits = new Uint8Array(secret.slice(0, Math.ceil(length / 8)));
  if (length % 8 !== 0) bits[bits.length - 1] &= 0xff00 >> (length % 8);
  return bits.buffer;
}

/** `jwkName(bits)` names the algorithm with SHA of that size. */
const rsa = (name, jwkName, operations) => ({
  name,
  jwkName: ({ hash }) => (hash.name.startsWith('SHA-') ? jwkName(hash.name.slice(4)) : undefined),
  generate(parameters) {
    const exponent = parameters.bytes('publicExponent').reduce((value, byte) => value * 256 + byte, 0);
    parameters.hash();
    if (exponent > 0xffffffff) throw operationFailed();
    return generate('rsa', parameters.unsigned('modulusLength'), exponent);
  },
  describe(parameters, material) {
    checkKind(material, 'rsa');
    const publicExponent = new Uint8Array(keys.rsaIntegers(material, false)[1]);
    return { modulusLength: keys.sizes(material)[0], publicExponent, hash: parameters.hash() };
  },
  ...operations,
});

function oaep(encrypts, parameters, key, data) {
  const padding = [OAEP, hashIdOf(key.algorithm.hash), parameters.has('label') ? parameters.bytes('label') : ''];
  return later((done) => keys.rsaTransform(key.material, !encrypts, encrypts, padding, data, done));
}

function curveOf(parameters) {
  const name = `${parameters.required('namedCurve')}`;
  if (!/^P-(256|384|521)$/.test(name)) throw domError('NotSupportedError', 'Unrecognized namedCurve');
  return curveNamed(name);
}

/** `kindOf(parameters)` gives the natives' name for the curve. */
const elliptic = (name, kindOf, operations) => ({
  name,
  kindOf,
  jwkName: () => undefined,
  generate: (parameters) => generate(kindOf(parameters)),
  describe(parameters, material) {
    checkKind(material, kindOf(parameters));
    return kindOf === curveOf ? { namedCurve: `${parameters.required('namedCurve')}` } : {};
  },
  ...operations,
});

module.exports = [
  rsa(
    'RSASSA-PKCS1-v1_5',
    (bits) => `RS${bits}`,
    signing((_, key) => [hashIdOf(key.algorithm.hash), undefined, undefined, false]),
  ),
  rsa(
    'RSA-PSS',
    (bits) => `PS${bits}`,
    signing((parameters, key) => [
      hashIdOf(key.algorithm.hash),
      PSS,
      Math.min(parameters.unsigned('saltLength'), 2 ** 31 - 1),
      false,
    ]),
  ),
  rsa('RSA-OAEP', (bits) => (bits === '1' ? 'RSA-OAEP' : `RSA-OAEP-${bits}`), {
    jwkUse: 'enc',
    usages: { public: ['encrypt', 'wrapKey'], private: ['decrypt', 'unwrapKey'] },
    encrypt: oaep.bind(null, true),
    decrypt: oaep.bind(null, false),
  }),
  elliptic(
    'ECDSA',
    curveOf,
    signing((parameters) => [hashIdOf(parameters.hash()), undefined, undefined, true]),
  ),
  elliptic('ECDH', curveOf, AGREEING),
  elliptic('Ed25519', () => 'ed25519', {
    ...signing(() => [undefined, undefined, undefined, false]),
    jwkName: () => 'Ed25519',
  }),
  elliptic('X25519', () => 'x25519', AGREEING),
];
