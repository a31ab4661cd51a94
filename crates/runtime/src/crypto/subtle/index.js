// The operations of SubtleCrypto that involve keys: https://w3c.github.io/webcrypto/#subtlecrypto-interface
//
// An algorithm has a `name`, the `usages` that each type of its keys allows, `describe(parameters, material)` for the
// rest of a key's `algorithm`, `lengthOf` (secrets) or `generate` (pairs), and whichever operations it supports.
// With `trim(material, description)` it clears the bits that are no part of the key.

const { checkJwk, checkJwkName, readMaterial, writeMaterial } = require('runtime/crypto/subtle/formats');
const { createKey, keyStates } = require('runtime/crypto/subtle/key');
const {
  Parameters,
  bytesOf,
  domError,
  later,
  typeError,
  unrecognized,
  unsignedOf,
} = require('runtime/crypto/subtle/parameters');
const keys = native('keys');

const FORMATS = ['raw', 'raw-public', 'raw-secret', 'raw-seed', 'pkcs8', 'spki', 'jwk'];
/** In the order in which a key lists them. */
const USAGES = ['encrypt', 'decrypt', 'sign', 'verify', 'deriveKey', 'deriveBits', 'wrapKey', 'unwrapKey'];
const ONLY_IN_NODE = /^(ED448|X448|AES-OCB|CHACHA20-POLY1305|ARGON2(D|I|ID)|KMAC\d+|ML-(DSA|KEM)-\d+)$/;

const algorithms = new Map(
  [...require('runtime/crypto/subtle/secret'), ...require('runtime/crypto/subtle/pairs')].map((algorithm) => [
    algorithm.name.toUpperCase(),
    algorithm,
  ]),
);
const algorithmOf = (key) => algorithms.get(key.algorithm.name.toUpperCase());

function normalize(given, operation) {
  const parameters = new Parameters(given);
  const algorithm = algorithms.get(parameters.name);
  if (ONLY_IN_NODE.test(parameters.name))
    throw require('runtime/errors').notImplemented(`The algorithm ${parameters.name}`);
  if (algorithm?.[operation] === undefined) throw unrecognized();
  return [algorithm, parameters];
}

function stateOf(key) {
  const state = keyStates.peek(key);
  if (state === undefined) throw typeError('ERR_INVALID_ARG_TYPE', 'The key is not of type CryptoKey.');
  return state;
}

function choiceOf(value, choices, type) {
  if (choices.includes(`${value}`)) return `${value}`;
  throw typeError('ERR_INVALID_ARG_VALUE', `'${value}' is not a valid enum value of type ${type}.`);
}

function usagesOf(list) {
  if (Object(list) !== list || !(Symbol.iterator in list))
    throw typeError('ERR_INVALID_ARG_TYPE', 'The usages can not be converted to sequence.');
  const wanted = Array.from(list, (usage) => choiceOf(usage, USAGES, 'KeyUsage'));
  return USAGES.filter((usage) => wanted.includes(usage));
}

/** Does `operation` with a key, if that is of the algorithm named and allows `usage`. */
function perform(operation, usage, given, cryptoKey, ...inputs) {
  const key = stateOf(cryptoKey);
  const [algorithm, parameters] = normalize(given, operation);
  if (key.algorithm.name !== algorithm.name) throw domError('InvalidAccessError', 'Key algorithm mismatch');
  if (!key.usages.includes(usage)) throw domError('InvalidAccessError', `Unable to use this key to ${usage}`);
  return algorithm[operation](parameters, key, ...inputs);
}

function checkUsages(algorithm, usages, allowed) {
  if (!usages.every((usage) => allowed.includes(usage)))
    throw domError('SyntaxError', `Unsupported key usage for ${algorithm.name} key`);
}

function assemble(algorithm, parameters, material, extractable, usages) {
  const type = material instanceof Uint8Array ? 'secret' : keys.isPrivate(material) ? 'private' : 'public';
  if (algorithm.usages[type] === undefined) throw domError('DataError', 'Invalid key type');
  checkUsages(algorithm, usages, algorithm.usages[type]);
  if (algorithm.isRawOnly && extractable) throw domError('SyntaxError', `${algorithm.name} keys are not extractable`);
  const description = { name: algorithm.name, ...algorithm.describe(parameters, material) };
  if (type !== 'public' && usages.length === 0)
    throw domError('SyntaxError', `Usages cannot be empty for a ${type} key.`);
  return createKey({
    type,
    algorithm: description,
    extractable: Boolean(extractable),
    usages,
    material: algorithm.trim?.(material, description) ?? material,
  });
}

/** A CryptoKey for a secret's bytes or a native key. */
exports.adoptMaterial = (material, given, extractable, usages) =>
  assemble(...normalize(given, 'describe'), material, extractable, usagesOf(usages));

exports.importKey = (givenFormat, keyData, given, extractable, usageList) => {
  const [format, usages] = [choiceOf(givenFormat, FORMATS, 'KeyFormat'), usagesOf(usageList)];
  const data = format === 'jwk' ? { ...keyData } : bytesOf(keyData, 'The key data');
  const [algorithm, parameters] = normalize(given, 'describe');
  const material = readMaterial(algorithm, parameters, format, data);
  const key = assemble(algorithm, parameters, material, extractable, usages);
  if (format === 'jwk') {
    checkJwk(algorithm, data, extractable, usages);
    checkJwkName(algorithm, data, stateOf(key).algorithm);
  }
  return key;
};

exports.exportKey = (format, cryptoKey) => {
  const key = stateOf(cryptoKey);
  if (algorithmOf(key).isRawOnly)
    throw domError('NotSupportedError', `${key.algorithm.name} key export is not supported`);
  if (!key.extractable) throw domError('InvalidAccessError', 'key is not extractable');
  return writeMaterial(algorithmOf(key), key, choiceOf(format, FORMATS, 'KeyFormat'));
};

exports.generateKey = async (given, extractable, usageList) => {
  const usages = usagesOf(usageList);
  const [algorithm, parameters] = normalize(given, 'jwkName');
  checkUsages(algorithm, usages, Object.values(algorithm.usages).flat());
  if (algorithm.usages.secret) {
    const size = Math.ceil(algorithm.lengthOf(parameters) / 8);
    const secret = new Uint8Array(await later((done) => native('crypto').randomBytesLater(size, done)));
    return assemble(algorithm, parameters, secret, extractable, usages);
  }
  const material = await algorithm.generate(parameters);
  const usagesFor = (type) => usages.filter((usage) => algorithm.usages[type].includes(usage));
  return {
    publicKey: assemble(algorithm, parameters, keys.publicPart(material), true, usagesFor('public')),
    privateKey: assemble(algorithm, parameters, material, extractable, usagesFor('private')),
  };
};

exports.getPublicKey = (cryptoKey, usageList) => {
  const key = stateOf(cryptoKey);
  if (key.type !== 'private')
    throw domError(key.type === 'secret' ? 'NotSupportedError' : 'InvalidAccessError', 'key must be a private key');
  return exports.adoptMaterial(keys.publicPart(key.material), key.algorithm, true, usageList);
};

for (const operation of ['encrypt', 'decrypt', 'sign']) {
  exports[operation] = (given, key, data) => perform(operation, operation, given, key, bytesOf(data, 'The data'));
}

exports.verify = (given, key, signature, data) =>
  perform('verify', 'verify', given, key, bytesOf(signature, 'The signature'), bytesOf(data, 'The data'));

exports.deriveBits = (given, key, length = null) =>
  perform('deriveBits', 'deriveBits', given, key, length === null ? null : unsignedOf(length, 'The length'));

exports.deriveKey = async (given, key, derivedType, extractable, usageList) => {
  const usages = usagesOf(usageList);
  const [algorithm, parameters] = normalize(derivedType, 'lengthOf');
  const secret = await perform('deriveBits', 'deriveKey', given, key, algorithm.lengthOf(parameters));
  return assemble(algorithm, parameters, new Uint8Array(secret), extractable, usages);
};

exports.wrapKey = (format, key, wrappingKey, given) => {
  const exported = exports.exportKey(format, key);
  if (format !== 'jwk') return perform('encrypt', 'wrapKey', given, wrappingKey, new Uint8Array(exported));
  const text = JSON.stringify(exported);
  // AES-KW takes whole 8-byte blocks, and JSON may end in spaces.
  const size = stateOf(wrappingKey).algorithm.name === 'AES-KW' ? Math.ceil(text.length / 8) * 8 : 0;
  return perform(
    'encrypt',
    'wrapKey',
    given,
    wrappingKey,
    new (require('runtime/encoding').TextEncoder)().encode(text.padEnd(size)),
  );
};

function parseJwk(bytes) {
  try {
    return JSON.parse(new (require('runtime/encoding').TextDecoder)().decode(bytes));
  } catch (error) {
    throw domError('DataError', 'Invalid wrapped JWK key', error);
  }
}

exports.unwrapKey = async (format, wrapped, unwrappingKey, given, keyType, extractable, usages) => {
  const bytes = await perform('decrypt', 'unwrapKey', given, unwrappingKey, bytesOf(wrapped, 'The wrapped key'));
  return exports.importKey(format, format === 'jwk' ? parseJwk(bytes) : bytes, keyType, extractable, usages);
};
