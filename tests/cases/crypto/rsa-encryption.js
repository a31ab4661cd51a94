// RSA encryption with OAEP.
const { constants, createPublicKey, privateDecrypt, publicEncrypt } = require('node:crypto');
const { pem } = require('./fixtures/keys');
const { ciphertexts } = require('./fixtures/made-by-node.json');
const { show } = require('./fixtures/show');

const key = pem('rsa');
const publicKey = createPublicKey(key);
for (const { options, ciphertext } of ciphertexts) {
  const ours = publicEncrypt({ key: publicKey, ...options }, 'méssage');
  console.log(
    options,
    [Buffer.from(ciphertext, 'base64'), ours].map((bytes) => `${privateDecrypt({ key, ...options }, bytes)}`),
  );
  show('other label', () => privateDecrypt({ key, ...options, oaepLabel: 'other' }, ours));
}
show('empty', () => privateDecrypt(key, publicEncrypt(key, Buffer.alloc(0))));
show('longest', () => privateDecrypt(key, publicEncrypt(key, Buffer.alloc(214))).length);
show('too long', () => publicEncrypt(key, Buffer.alloc(215)));
show('PKCS #1', () => publicEncrypt({ key, padding: constants.RSA_PKCS1_PADDING }, Buffer.alloc(245)).length);
show('hash', () => publicEncrypt({ key, oaepHash: 'other' }, 'a'));
show('not RSA', () => publicEncrypt(pem('p256'), 'a'));
show('public key', () => privateDecrypt(publicKey, Buffer.alloc(256)));
show('data', () => publicEncrypt(key, 1));
