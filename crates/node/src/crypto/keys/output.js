// Writes an asymmetric key as PEM, DER or JWK.

const { coded, errors, isBytes, newBuffer, toBuffer } = require('node/crypto/common');
const pem = require('node/crypto/keys/pem');
const keys = native('keys');

/** The types of encoding that hold one type of key only. */
const KEY_TYPE_OF = { __proto__: null, pkcs1: 'rsa', sec1: 'ec' };

const incompatible = (encoding, problem) =>
  coded('ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${encoding} ${problem}.`);

/** `{ info, passphrase }`, or undefined if the options ask for none. */
function encryptionIn({ cipher, passphrase, encoding, format, type }, name) {
  if (cipher === undefined || cipher === null) {
    if (passphrase === undefined) return undefined;
    throw errors().invalidArgValue(`${name}.cipher`, cipher, 'is required when a passphrase is specified');
  }
  if (typeof cipher !== 'string') throw errors().invalidArgValue(`${name}.cipher`, cipher);
  if (format === 'jwk' || (format === 'der' && type !== 'pkcs8')) {
    throw incompatible(format === 'jwk' ? format : type, 'does not support encryption');
  }
  if (typeof passphrase !== 'string' && !isBytes(passphrase))
    throw errors().invalidArgValue(`${name}.passphrase`, passphrase);
  const { info } = require('node/crypto/cipher/catalogue').cipherNamed(cipher);
  if (info.mode !== 'cbc') throw errors().notImplemented(`Key encryption with ${cipher}`);
  return { info, passphrase: newBuffer(toBuffer(passphrase, 'passphrase', encoding)) };
}

/**
 * Checks `options`, and returns the function that writes a native key as they say. `part` is 'public' or 'private',
 * `keyType` the key's `asymmetricKeyType`, and `name` what errors call the options.
 */
function exporterFor(part, keyType, options, name) {
  const { format, type } = options;
  const isPrivate = part === 'private';
  if (/^raw-(public|private|seed)$/.test(format)) throw errors().notImplemented(`The key format ${format}`);
  if (!['pem', 'der', 'jwk'].includes(format)) throw errors().invalidArgValue(`${name}.format`, format);
  const label = typeof type === 'string' ? pem.LABELS[part][type] : undefined;
  if (format !== 'jwk') {
    if (label === undefined) throw errors().invalidArgValue(`${name}.type`, type);
    if (type in KEY_TYPE_OF && KEY_TYPE_OF[type] !== keyType) {
      throw incompatible(type, `can only be used for ${KEY_TYPE_OF[type].toUpperCase()} keys`);
    }
  }
  const encryption = isPrivate ? encryptionIn(options, name) : undefined;
  const finish = (finalLabel, der) => (format === 'pem' ? pem.encode(finalLabel, newBuffer(der)) : newBuffer(der));

  return (handle) => {
    if (format === 'jwk') return require('runtime/crypto/keys/jwk').writeJwk(handle, isPrivate);
    if (encryption === undefined) return finish(label, keys.toDer(type, isPrivate ? handle : keys.publicPart(handle)));
    const { info, passphrase } = encryption;
    if (type === 'pkcs8') return finish(`ENCRYPTED ${label}`, keys.toEncryptedDer(handle, passphrase, info.keyLength));
    return pem.encodeEncrypted(label, newBuffer(keys.toDer(type, handle)), info, passphrase);
  };
}

module.exports = { exporterFor };
