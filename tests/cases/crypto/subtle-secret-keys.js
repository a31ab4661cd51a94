// crypto.subtle with secret keys: fixed inputs give fixed outputs, and a key does only what it allows.
const { KeyObject, createHmac } = require('node:crypto');

const { subtle } = crypto;
const bytes = (length, fill) => new Uint8Array(length).fill(fill);
const hex = (buffer) => Buffer.from(buffer).toString('hex');
const refusal = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => error.name,
  );
const load = (algorithm, usages, extractable = true) =>
  subtle.importKey('raw', bytes(32, 1), algorithm, extractable, usages);
const message = bytes(40, 7);

async function main() {
  for (const algorithm of [
    { name: 'AES-GCM', iv: bytes(12, 2), additionalData: bytes(3, 3), tagLength: 96 },
    { name: 'aes-cbc', iv: bytes(16, 2) },
    { name: 'AES-CTR', counter: bytes(16, 255), length: 8 },
  ]) {
    const key = await load(algorithm.name, ['decrypt', 'encrypt']);
    const sealed = await subtle.encrypt(algorithm, key, message);
    console.log(key, hex(sealed), hex(await subtle.decrypt(algorithm, key, sealed)));
    console.log(await refusal(subtle.decrypt(algorithm, key, sealed.slice(1))));
  }

  const mac = await load({ name: 'HMAC', hash: 'SHA-256' }, ['sign', 'verify']);
  const signature = await subtle.sign('HMAC', mac, message);
  console.log(
    mac.algorithm,
    hex(signature) === createHmac('sha256', KeyObject.from(mac)).update(message).digest('hex'),
  );
  console.log(
    await subtle.verify('HMAC', mac, signature, message),
    await subtle.verify('HMAC', mac, bytes(3, 0), message),
  );
  console.log(
    Object.entries(await subtle.exportKey('jwk', structuredClone(mac)))
      .sort()
      .join(' '),
  );

  const hkdf = { name: 'HKDF', hash: 'SHA-384', salt: bytes(4, 4), info: bytes(0, 0) };
  console.log(hex(await subtle.deriveBits(hkdf, await load('HKDF', ['deriveBits'], false), 128)));
  const pbkdf2 = { name: 'PBKDF2', hash: 'SHA-1', salt: bytes(4, 4), iterations: 3 };
  const password = await load('PBKDF2', ['deriveKey'], false);
  const wrapper = await subtle.deriveKey(pbkdf2, password, { name: 'AES-KW', length: 128 }, false, [
    'wrapKey',
    'unwrapKey',
  ]);
  const wrapped = await subtle.wrapKey('raw', mac, wrapper, 'AES-KW');
  const unwrapped = await subtle.unwrapKey('raw', wrapped, wrapper, 'AES-KW', mac.algorithm, true, ['sign']);
  console.log(hex(wrapped), hex(await subtle.exportKey('raw', unwrapped)));
  console.log((await subtle.generateKey({ name: 'HMAC', hash: 'SHA-512' }, false, ['sign'])).algorithm.length);

  unwrapped.usages.push('verify');
  console.log(await refusal(subtle.verify('HMAC', unwrapped, signature, message)));
  console.log(await refusal(subtle.exportKey('raw', wrapper)));
  console.log(
    await refusal(load('AES-GCM', ['sign'])),
    await refusal(load('AES-GCM', [])),
    await refusal(load('ROT13', [])),
  );
  console.log(await refusal(subtle.importKey('raw', bytes(5, 0), 'AES-GCM', true, ['encrypt'])));
}
main();
