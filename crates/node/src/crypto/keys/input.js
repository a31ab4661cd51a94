// Reads an asymmetric key from any of the forms that functions take one in.

const { DATA_TYPES, KEY_TYPES, errors, isBytes, opensslError, toBuffer, toData } = require('node/crypto/common');
const { asKeyObject, contentsOf, privateKeyObject, publicKeyObject } = require('node/crypto/keys/object');
const pem = require('node/crypto/keys/pem');
const keys = native('keys');

const PRIVATE_STRUCTURES = new Map([
  ...Object.entries(pem.LABELS.private).map(([structure, label]) => [label, structure]),
  ['ENCRYPTED PRIVATE KEY', 'pkcs8'],
  ['DSA PRIVATE KEY', 'dsa'],
]);
/** In order of preference. */
const PUBLIC_STRUCTURES = new Map([
  [pem.LABELS.public.spki, 'spki'],
  [pem.LABELS.public.pkcs1, 'pkcs1'],
  ['CERTIFICATE', 'certificate'],
]);

const isData = (value) => typeof value === 'string' || isBytes(value);
const noKeyFound = () => opensslError('ERR_OSSL_UNSUPPORTED', 'error:1E08010C:DECODER routines::unsupported');

function readPem(bytes, mustBePrivate, passphrase) {
  const blocks = pem.findBlocks(bytes.toString('latin1'));
  for (const [label, structure] of mustBePrivate ? [] : PUBLIC_STRUCTURES) {
    const block = blocks.find((candidate) => candidate.label === label);
    if (block !== undefined) return keys.fromDer(structure, pem.decode(block));
  }
  const block = blocks.find(({ label }) => PRIVATE_STRUCTURES.has(label));
  if (block === undefined) throw noKeyFound();
  if (passphrase === undefined && pem.isEncrypted(block)) {
    const message = 'error:07880109:common libcrypto routines::interrupted or cancelled';
    throw opensslError('ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED', message);
  }
  return keys.fromDer(PRIVATE_STRUCTURES.get(block.label), pem.decode(block, passphrase), passphrase);
}

function readEncoded(options, mustBePrivate, name) {
  const { key, encoding, format = 'pem', type } = options;
  if (format === 'jwk') return require('runtime/crypto/keys/jwk').readJwk(key, mustBePrivate, `${name}.key`);
  const bytes = toBuffer(key, `${name}.key`, encoding, KEY_TYPES);
  const passphrase =
    options.passphrase === undefined ? undefined : toBuffer(toData(options.passphrase, `${name}.passphrase`, encoding));
  if (format === 'pem') return readPem(bytes, mustBePrivate, passphrase);
  if (/^raw-(public|private|seed)$/.test(format)) throw errors().notImplemented(`The key format ${format}`);
  if (format !== 'der') throw errors().invalidArgValue(`${name}.format`, format);
  const isKnown = typeof type === 'string' && (type in pem.LABELS.private || (!mustBePrivate && type === 'spki'));
  if (!isKnown) throw errors().invalidArgValue(`${name}.type`, type);
  return keys.fromDer(type, bytes, passphrase);
}

/** The KeyObject that `input` is or holds, if any. */
const keyObjectIn = (input) => asKeyObject(input) ?? asKeyObject(input?.key);

/** The native handle. A private key serves where a public one is wanted. */
function readKey(input, mustBePrivate, name = 'key') {
  const object = keyObjectIn(input);
  if (object !== undefined) return contentsOf(object, 'private', mustBePrivate ? undefined : 'public');
  if (typeof input !== 'string' && (typeof input !== 'object' || input === null))
    throw errors().invalidArgType(name, KEY_TYPES, input);
  const handle = readEncoded(isData(input) ? { key: input } : input, mustBePrivate, name);
  if (mustBePrivate && !keys.isPrivate(handle)) throw noKeyFound();
  return handle;
}

function createPrivateKey(input) {
  const object = keyObjectIn(input);
  if (object !== undefined) throw errors().invalidArgType('key', [...DATA_TYPES, 'URL'], object);
  return privateKeyObject(readKey(input, true));
}

const createPublicKey = (input) => publicKeyObject(readKey(input, keyObjectIn(input) !== undefined));

module.exports = { createPrivateKey, createPublicKey, readKey };
