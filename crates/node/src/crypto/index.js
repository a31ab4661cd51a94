// node:crypto. Each group of exports loads when one of them is first read.

const { defineLazily, lazyObject } = native('builtins');

const GROUPS = {
  hash: 'Hash Hmac createHash createHmac getHashes hash timingSafeEqual',
  random: 'randomBytes randomFill randomFillSync randomInt randomUUID randomUUIDv7 pseudoRandomBytes prng rng',
  derivation: 'hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync',
  cipher: 'Cipheriv Decipheriv createCipheriv createDecipheriv',
  'cipher/catalogue': 'getCipherInfo getCiphers',
  'keys/object': 'KeyObject createSecretKey',
  'keys/input': 'createPrivateKey createPublicKey',
  'keys/generation': 'generateKey generateKeyPair generateKeyPairSync generateKeySync',
  'keys/signature': 'Sign Verify createSign createVerify sign verify',
  'keys/encryption': 'privateDecrypt privateEncrypt publicDecrypt publicEncrypt',
  'keys/agreement': 'ECDH createECDH diffieHellman getCurves',
  'diffie-hellman': 'DiffieHellman DiffieHellmanGroup createDiffieHellman createDiffieHellmanGroup getDiffieHellman',
  primes: 'checkPrime checkPrimeSync generatePrime generatePrimeSync',
  certificate: 'X509Certificate',
  web: 'getRandomValues subtle webcrypto',
  constants: 'constants',
};

const MISSING =
  'Certificate argon2 argon2Sync createMac decapsulate encapsulate getMacs parsePKCS12 secureHeapUsed setEngine';

function refuse(name) {
  throw require('runtime/errors').notImplemented(`crypto.${name}`);
}

const crypto = lazyObject(Object.prototype);

function exportLazily(names, load) {
  defineLazily(crypto, names, (name) => {
    Object.defineProperty(crypto, name, { value: load(name), writable: true, enumerable: true, configurable: true });
  });
}

for (const file of Object.keys(GROUPS)) exportLazily(GROUPS[file], (name) => require(`node/crypto/${file}`)[name]);
// Bound, because that can be called with `new` as well.
exportLazily(MISSING, (name) => refuse.bind(null, name));

crypto.getFips = () => 0;

crypto.setFips = (isOn) => {
  if (isOn) refuse('setFips(true)');
};

module.exports = crypto;
