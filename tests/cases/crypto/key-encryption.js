// Private keys under a passphrase, in PKCS #8 and in the older PEM headers.
const { createPrivateKey, createPublicKey } = require('node:crypto');
const { pem } = require('./fixtures/keys');
const { show } = require('./fixtures/show');

const key = createPrivateKey(pem('p256'));
const passphrase = 'sécret';
for (const type of ['pkcs8', 'sec1']) {
  const text = pem(`p256-encrypted-${type}`);
  show(type, () => createPrivateKey({ key: text, passphrase }).equals(key));
  show('public', () => createPublicKey({ key: text, passphrase: Buffer.from(passphrase) }).type);
  show('wrong', () => createPrivateKey({ key: text, passphrase: 'wrong' }));
  show('missing', () => createPrivateKey(text));
  const written = key.export({ type, format: 'pem', cipher: 'aes-128-cbc', passphrase });
  console.log(
    written.replace(/(?<=^|CBC,)[\w+/=]+$/gm, (run) => run.length),
    createPrivateKey({ key: written, passphrase }).equals(key),
  );
}
const options = { type: 'pkcs8', format: 'der', cipher: 'aes-192-cbc', passphrase };
show('DER', () => createPrivateKey({ ...options, key: key.export(options) }).equals(key));
show('DER, missing', () => createPrivateKey({ key: key.export(options), type: 'pkcs8', format: 'der' }));
show('SEC 1 DER', () => key.export({ ...options, type: 'sec1' }));
show('JWK', () => key.export({ ...options, format: 'jwk' }));
show('no passphrase', () => key.export({ ...options, passphrase: undefined }));
show('no cipher', () => key.export({ ...options, cipher: undefined }));
show('unknown cipher', () => key.export({ ...options, cipher: 'other' }));
