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

const MISSING = 'argon2 argon2Sync createMac decapsulate encapsulate getMacs parsePKCS12 secureHeapUsed setEngine';

const standIns = () => require('node/missing');

const crypto = lazyObject(Object.prototype);

function exportLazily(names, load) {
  defineLazily(crypto, names, (name) => {
    Object.defineProperty(crypto, name, { value: load(name), writable: true, enumerable: true, configurable: true });
  });
}

for (const file of Object.keys(GROUPS)) exportLazily(GROUPS[file], (name) => require(`node/crypto/${file}`)[name]);
exportLazily(MISSING, (name) => standIns().missing(`crypto.${name}`));
exportLazily('Certificate', () => {
  const { defineMissing, missing } = standIns();
  return defineMissing(
    missing('crypto.Certificate'),
    'crypto.Certificate',
    'exportChallenge exportPublicKey verifySpkac',
  );
});

crypto.getFips = () => 0;

crypto.setFips = (isOn) => {
  if (isOn) throw require('runtime/errors').notImplemented('crypto.setFips(true)');
};

module.exports = crypto;
