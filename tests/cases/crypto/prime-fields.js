// Diffie-Hellman in the named groups, and finding and testing primes.
const crypto = require('node:crypto');

for (const number of [1, 2, 5, 14, 15, 16, 17, 18]) {
  console.log(number, crypto.hash('sha1', crypto.getDiffieHellman(`modp${number}`).getPrime()));
}
const ours = crypto.createDiffieHellman(crypto.getDiffieHellman('modp2').getPrime('hex'), 'hex');
ours.setPrivateKey('0123456789abcdef', 'hex');
console.log(ours.generateKeys('base64'), ours.getGenerator('hex'), ours.verifyError);
const theirs = crypto.getDiffieHellman('modp2');
console.log(ours.computeSecret(theirs.generateKeys()).equals(theirs.computeSecret(ours.getPublicKey())));
for (const weak of [Buffer.of(1), ours.getPrime()]) {
  try {
    ours.computeSecret(weak);
  } catch (error) {
    console.log(error.code, error.message);
  }
}

const prime = crypto.generatePrimeSync(64, { safe: true, bigint: true, add: 12n, rem: 11n });
console.log(prime >> 63n, prime % 12n, crypto.checkPrimeSync(prime / 2n), crypto.checkPrimeSync(561n));
crypto.generatePrime(32, (error, found) =>
  crypto.checkPrime(found, (_, verdict) => console.log(error, found.byteLength, verdict)),
);
