// crypto.subtle with key pairs: each goes through every format, and agrees with node:crypto.
const { KeyObject, constants, privateDecrypt, verify } = require('node:crypto');

const { subtle } = crypto;
const message = Buffer.from('message');
const rsa = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };
const refusal = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => error.name,
  );
const through = async (format, key) =>
  subtle.importKey(format, await subtle.exportKey(format, key), key.algorithm, true, key.usages);

async function signWith(algorithm, hash, options) {
  const { publicKey, privateKey } = await subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const signature = await subtle.sign(algorithm, await through('jwk', await through('pkcs8', privateKey)), message);
  const copy = await through('jwk', await through('spki', publicKey));
  console.log(copy.algorithm, privateKey.usages, (await subtle.exportKey('jwk', copy)).alg, signature.byteLength);
  console.log(
    await subtle.verify(algorithm, copy, signature, message),
    await subtle.verify(algorithm, copy, signature, message.subarray(1)),
    verify(hash, message, { key: KeyObject.from(copy), ...options }, signature),
    await refusal(subtle.sign(algorithm, publicKey, message)),
  );
}

async function agreeWith(algorithm) {
  const pair = () => subtle.generateKey(algorithm, true, ['deriveBits']);
  const derive = async (ours, theirs) =>
    Buffer.from(
      await subtle.deriveBits({ ...algorithm, public: await through('raw', theirs.publicKey) }, ours.privateKey),
    );
  const [first, second] = [await pair(), await pair()];
  const secret = await derive(first, second);
  console.log(algorithm.name, secret.length, secret.equals(await derive(second, first)));
}

async function main() {
  await signWith({ name: 'RSASSA-PKCS1-v1_5', ...rsa }, 'sha256');
  await signWith({ name: 'RSA-PSS', ...rsa, saltLength: 9 }, 'sha256', { padding: constants.RSA_PKCS1_PSS_PADDING });
  await signWith({ name: 'ECDSA', namedCurve: 'P-521', hash: 'SHA-1' }, 'sha1', { dsaEncoding: 'ieee-p1363' });
  await signWith({ name: 'Ed25519' }, null);
  await agreeWith({ name: 'ECDH', namedCurve: 'P-384' });
  await agreeWith({ name: 'X25519' });

  const oaep = { name: 'RSA-OAEP', ...rsa, label: message };
  const { publicKey, privateKey } = await subtle.generateKey(oaep, false, ['encrypt', 'decrypt']);
  const sealed = await subtle.encrypt(oaep, publicKey, message);
  console.log(
    `${Buffer.from(await subtle.decrypt(oaep, privateKey, sealed))}`,
    await refusal(subtle.decrypt('RSA-OAEP', privateKey, sealed)),
  );
  console.log(`${privateDecrypt({ key: KeyObject.from(privateKey), oaepHash: 'sha256', oaepLabel: message }, sealed)}`);
  console.log(await refusal(subtle.importKey('spki', await subtle.exportKey('spki', publicKey), 'Ed25519', true, [])));
}
main();
