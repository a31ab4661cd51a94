// Each kind of key is written to each format byte for byte as Node writes it, and read back.
const { KeyObject, createPrivateKey, createPublicKey, hash } = require('node:crypto');
const { names, pem } = require('./fixtures/keys');
const { show } = require('./fixtures/show');

function roundTrip(key, create, type, format) {
  const exported = key.export({ type, format });
  const text = format === 'jwk' ? JSON.stringify(Object.entries(exported).sort()) : exported;
  return `${hash('md5', text)} ${create({ key: exported, type, format }).equals(key)}`;
}

for (const name of names) {
  const privateKey = createPrivateKey(pem(name));
  const publicKey = createPublicKey(privateKey);
  console.log(name, privateKey.asymmetricKeyType, publicKey.asymmetricKeyDetails, privateKey instanceof KeyObject);
  console.log(
    `${publicKey}`,
    publicKey.constructor.name,
    publicKey.equals(privateKey),
    createPublicKey(pem(name)).equals(publicKey),
  );
  for (const [key, create, types] of [
    [privateKey, createPrivateKey, ['pkcs8', 'pkcs1', 'sec1']],
    [publicKey, createPublicKey, ['spki', 'pkcs1']],
  ]) {
    show(` ${key.type} jwk`, () => roundTrip(key, create, undefined, 'jwk'));
    for (const type of types)
      show(` ${key.type} ${type}`, () =>
        ['pem', 'der'].map((format) => roundTrip(key, create, type, format)).join(' '),
      );
  }
}
