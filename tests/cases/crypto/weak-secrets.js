// A Diffie-Hellman secret of 1 or p - 1 is refused, and an empty update leaves a cipher open to associated data.
const crypto = require('node:crypto');

const primeBytes = crypto.getDiffieHellman('modp2').getPrime();
const prime = BigInt(`0x${primeBytes.toString('hex')}`);
const bytesOf = (number) => Buffer.from(number.toString(16).padStart(256, '0'), 'hex');

for (const [ours, theirs] of [
  [1n, 5n],
  [0n, 5n],
  [prime / 2n, 4n],
  [prime / 2n, prime - 4n],
]) {
  const exchange = crypto.createDiffieHellman(primeBytes);
  exchange.setPrivateKey(bytesOf(ours));
  try {
    console.log(exchange.computeSecret(bytesOf(theirs)).at(-1));
  } catch (error) {
    console.log(error.code, error.message);
  }
}

for (const name of ['aes-256-gcm', 'chacha20-poly1305']) {
  const cipher = crypto.createCipheriv(name, Buffer.alloc(32), Buffer.alloc(12));
  cipher.update('');
  cipher.setAAD(Buffer.from('a')).final();
  console.log(name, cipher.getAuthTag().toString('hex'));
}
