// New keys work, in each form that they can be asked for.
const crypto = require('node:crypto');
const { promisify } = require('node:util');
const { show } = require('./fixtures/show');

for (const [type, options] of [['ec', { namedCurve: 'P-256' }], ['ec', { namedCurve: 'secp521r1' }], ['ed25519']]) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(type, options);
  const works = crypto.verify(null, Buffer.from('a'), publicKey, crypto.sign(null, Buffer.from('a'), privateKey));
  console.log(
    privateKey.asymmetricKeyType,
    publicKey.asymmetricKeyDetails,
    works,
    privateKey.equals(crypto.generateKeyPairSync(type, options).privateKey),
  );
}
console.log(['prime256v1', 'secp384r1', 'secp521r1', 'secp256k1'].map((curve) => crypto.getCurves().includes(curve)));
console.log(
  crypto.generateKeySync('aes', { length: 192 }).symmetricKeySize,
  crypto.generateKeySync('hmac', { length: 123 }).symmetricKeySize,
);

show('type', () => crypto.generateKeyPairSync('other'));
show('no options', () => crypto.generateKeyPairSync('rsa'));
show('no length', () => crypto.generateKeyPairSync('rsa', {}));
show('curve', () => crypto.generateKeyPairSync('ec', { namedCurve: 'other' }));
show('encoding', () => crypto.generateKeyPairSync('ed25519', { publicKeyEncoding: { type: 'pkcs8', format: 'pem' } }));
show('encoding type', () => crypto.generateKeyPairSync('ed25519', { privateKeyEncoding: 1 }));
show('checked at once', () =>
  crypto.generateKeyPair('ed25519', { privateKeyEncoding: { type: 'pkcs1', format: 'pem' } }, () => {}),
);
show('no callback', () => crypto.generateKeyPair('ed25519', {}));
show('secret type', () => crypto.generateKeySync('other', { length: 8 }));
show('AES length', () => crypto.generateKeySync('aes', { length: 100 }));
show('HMAC length', () => crypto.generateKeySync('hmac', { length: 4 }));

async function main() {
  const { publicKey, privateKey } = await promisify(crypto.generateKeyPair)('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { format: 'jwk' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'secret' },
  });
  const derived = crypto.createPublicKey({ key: privateKey, passphrase: 'secret' });
  console.log(
    privateKey.split('\n')[0],
    derived.asymmetricKeyDetails,
    derived.export({ format: 'jwk' }).n === publicKey.n,
  );
  console.log((await promisify(crypto.generateKey)('aes', { length: 128 })).symmetricKeySize);
  crypto.generateKeyPair('x25519', (error, first, second) => console.log(error, first.type, second.type));
}
main();
