// DSA and RSA-PSS keys, RSA with a small exponent and the other way round, and keys that are cloned.
const crypto = require('node:crypto');

const message = Buffer.from('message');
for (const [type, options] of [
  ['dsa', { modulusLength: 1024, divisorLength: 160 }],
  ['rsa-pss', { modulusLength: 1024, hashAlgorithm: 'sha256', saltLength: 16 }],
  ['rsa', { modulusLength: 1024, publicExponent: 3 }],
  ['ec', { namedCurve: 'secp224r1' }],
]) {
  const pair = structuredClone(crypto.generateKeyPairSync(type, options));
  const publicKey = crypto.createPublicKey(pair.publicKey.export({ type: 'spki', format: 'pem' }));
  const signature = crypto.sign('sha256', message, { key: pair.privateKey, dsaEncoding: 'ieee-p1363' });
  const verdicts = [message, signature].map((data) =>
    crypto.verify('sha256', data, { key: publicKey, dsaEncoding: 'ieee-p1363' }, signature),
  );
  console.log(publicKey.asymmetricKeyType, publicKey.asymmetricKeyDetails, signature.length, verdicts);
  if (type === 'rsa')
    console.log(`${crypto.publicDecrypt(publicKey, crypto.privateEncrypt(pair.privateKey, message))}`);
  if (type !== 'rsa-pss') continue;
  for (const [hash, saltLength] of [
    ['sha512', 16],
    ['sha256', 8],
  ]) {
    try {
      crypto.sign(hash, message, { key: pair.privateKey, saltLength });
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
}
