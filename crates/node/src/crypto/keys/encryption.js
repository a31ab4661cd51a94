// RSA encryption.

const { coded, hashNamed, newBuffer, toData } = require('node/crypto/common');
const { RSA_PKCS1_OAEP_PADDING, RSA_PKCS1_PADDING } = require('node/crypto/constants').constants;
const { readKey } = require('node/crypto/keys/input');
const keys = native('keys');

const unknownDigest = () => coded('ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used');

function run(usesPrivate, encrypts, key, data) {
  const handle = usesPrivate ? readKey(key, true, 'privateKey') : readKey(key, false);
  const { encoding, oaepHash = 'sha1', oaepLabel = '', padding } = key;
  const { id } = hashNamed(oaepHash, 'key.oaepHash', unknownDigest);
  const mode = padding || (usesPrivate === encrypts ? RSA_PKCS1_PADDING : RSA_PKCS1_OAEP_PADDING);
  const label = toData(oaepLabel, 'key.oaepLabel', encoding);
  return newBuffer(
    keys.rsaTransform(handle, usesPrivate, encrypts, [mode, id, label], toData(data, 'buffer', encoding)),
  );
}

module.exports = {
  privateDecrypt: (key, data) => run(true, false, key, data),
  privateEncrypt: (key, data) => run(true, true, key, data),
  publicDecrypt: (key, data) => run(false, false, key, data),
  publicEncrypt: (key, data) => run(false, true, key, data),
};
