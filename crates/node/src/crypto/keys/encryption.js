// RSA encryption.

const { coded, hashNamed, newBuffer, toData } = require('node/crypto/common');
const { RSA_PKCS1_OAEP_PADDING } = require('node/crypto/constants').constants;
const { readKey } = require('node/crypto/keys/input');
const keys = native('keys');

const unknownDigest = () => coded('ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used');

function run(operation, handle, options, data) {
  const { encoding, oaepHash = 'sha1', oaepLabel = '', padding } = options;
  const { id } = hashNamed(oaepHash, 'key.oaepHash', unknownDigest);
  const label = toData(oaepLabel, 'key.oaepLabel', encoding);
  return newBuffer(operation(handle, padding || RSA_PKCS1_OAEP_PADDING, id, label, toData(data, 'buffer', encoding)));
}

module.exports = {
  privateDecrypt: (key, data) => run(keys.decrypt, readKey(key, true, 'privateKey'), key, data),
  publicEncrypt: (key, data) => run(keys.encrypt, readKey(key, false), key, data),
};
