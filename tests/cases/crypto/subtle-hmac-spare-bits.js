// An HMAC key whose length is no whole number of bytes has the rest of its last byte cleared.
const { createSecretKey } = require('node:crypto');

const { subtle } = crypto;
const hmac = (length) => ({ name: 'HMAC', hash: 'SHA-256', length });
const hex = (buffer) => new Uint8Array(buffer).toHex();

async function show(label, making) {
  try {
    const key = await making;
    const signature = await subtle.sign('HMAC', key, new Uint8Array(1));
    console.log(label, key.algorithm.length, hex(await subtle.exportKey('raw', key)), hex(signature).slice(0, 16));
  } catch (error) {
    console.log(label, error.name);
  }
}

(async () => {
  const bytes = Buffer.from([255, 255]);
  for (const length of [8, 9, 15, 16]) await show('raw', subtle.importKey('raw', bytes, hmac(length), true, ['sign']));
  await show('jwk', subtle.importKey('jwk', { kty: 'oct', k: '__8' }, hmac(12), true, ['sign']));
  const object = createSecretKey(bytes);
  await show('key object', object.toCryptoKey(hmac(12), true, ['sign']));
  console.log('sources', hex(bytes), hex(object.export()));

  const base = await subtle.importKey('raw', bytes, 'HKDF', false, ['deriveKey']);
  const hkdf = { name: 'HKDF', hash: 'SHA-256', salt: bytes, info: bytes };
  await show('derived', subtle.deriveKey(hkdf, base, hmac(12), true, ['sign']));

  let spare = 0;
  for (let i = 0; i < 16; i++) {
    const key = await subtle.generateKey(hmac(9), true, ['sign']);
    spare |= new Uint8Array(await subtle.exportKey('raw', key))[1] & 127;
  }
  console.log('generated', spare);
})();
