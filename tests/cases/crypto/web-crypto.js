// The `crypto` global: random values and digests.
const nodeCrypto = require('node:crypto');
const { describe, show } = require('./fixtures/show');

console.log(nodeCrypto.webcrypto === crypto, nodeCrypto.subtle === crypto.subtle);
console.log(`${crypto} ${crypto.subtle}`, crypto instanceof Crypto, crypto.subtle instanceof SubtleCrypto);
const values = new BigUint64Array(4);
console.log(crypto.getRandomValues(values) === values, new Set(values).size, crypto.randomUUID().length);
console.log(nodeCrypto.getRandomValues(new Uint8Array(65536)).some(Boolean));
show('too many', () => crypto.getRandomValues(new Uint8Array(65537)));
for (const array of [new Float32Array(1), new DataView(new ArrayBuffer(1)), []])
  show('kind', () => crypto.getRandomValues(array));
show('no array', () => crypto.getRandomValues());
show('this', () => crypto.randomUUID.call({}));
for (const Class of [Crypto, SubtleCrypto, CryptoKey]) show(Class.name, () => new Class());

const digest = (...args) =>
  crypto.subtle.digest(...args).then((result) => `${result} ${Buffer.from(result).toString('base64')}`, describe);

async function main() {
  for (const name of ['SHA-1', 'sha-256', { name: 'SHA-384' }, 'SHA-512', 'MD5', 'sha256', {}]) {
    console.log(await digest(name, Buffer.from('abc')));
  }
  const bytes = new Uint8Array([1, 2, 3]);
  const pending = digest('SHA-1', bytes.buffer);
  bytes.fill(0);
  console.log(await pending);
  console.log(await digest('SHA-1', 'abc'));
  console.log(await digest('SHA-1'));
}
main();
