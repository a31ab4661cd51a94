// Diffie-Hellman over a prime field. Public numbers are bigints; the private key stays in bytes, and only the
// library's constant-time power ever computes with it.

const { validateInt32, validateString } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const {
  DATA_TYPES,
  coded,
  encodeOutput,
  errors,
  isBytes,
  newBuffer,
  opensslError,
  toBuffer,
} = require('node/crypto/common');
const { checkPrimeSync, generatePrimeSync, toBytes, toNumber } = require('node/crypto/primes');
const { randomBytes } = require('node/crypto/random');
const { equalInConstantTime } = native('crypto');
const { powerMod } = native('primes');

const kState = Symbol('state');
const DEFAULT_GENERATOR = 2n;
const SMALLEST_BITS = 512;
const LARGEST_BITS = 10_000;
/** The bits of `verifyError`. */
const NOT_PRIME = 1;
const NOT_SAFE_PRIME = 2;
const UNSUITABLE_GENERATOR = 8;
const TOO_SMALL = 128;
/** Each group's size, and what its formula adds to the digits of pi (RFC 2409 and RFC 3526). */
const GROUPS = new Map([
  ['modp1', [768n, 149686n]],
  ['modp2', [1024n, 129093n]],
  ['modp5', [1536n, 741804n]],
  ['modp14', [2048n, 124476n]],
  ['modp15', [3072n, 1690314n]],
  ['modp16', [4096n, 240904n]],
  ['modp17', [6144n, 929484n]],
  ['modp18', [8192n, 4743158n]],
]);

/** The whole part of pi times 2 to the `bits`, by Machin's formula. */
function scaledPi(bits) {
  const guard = 64n;
  function arccot(x) {
    let sum = 0n;
    for (let power = (1n << (bits + guard)) / x, n = 1n; power !== 0n; power /= -x * x, n += 2n) sum += power / n;
    return sum;
  }
  return (16n * arccot(5n) - 4n * arccot(239n)) >> guard;
}

const groupPrime = (bits, offset) =>
  (1n << bits) - (1n << (bits - 64n)) - 1n + ((scaledPi(bits - 130n) + offset) << 64n);
const bitLength = (number) => number.toString(2).length;
const badGenerator = () =>
  opensslError('ERR_OSSL_DH_BAD_GENERATOR', 'error:02800065:Diffie-Hellman routines::bad generator');

function generatorOf(value, encoding) {
  if (typeof value === 'number') validateInt32(value, 'generator');
  else if (value && typeof value !== 'string' && !isBytes(value))
    throw errors().invalidArgType('generator', ['number', ...DATA_TYPES], value);
  if (!value) return DEFAULT_GENERATOR;
  const generator = typeof value === 'number' ? BigInt(value) : toNumber(toBuffer(value, 'generator', encoding));
  if (generator <= 1n) throw badGenerator();
  return generator;
}

/** The congruences make 2 and 5 generate the large subgroup. */
function newPrime(bits, generator) {
  if (bits < SMALLEST_BITS)
    throw opensslError('ERR_OSSL_DH_MODULUS_TOO_SMALL', 'error:0280007E:Diffie-Hellman routines::modulus too small');
  if (bits > LARGEST_BITS)
    throw opensslError('ERR_OSSL_DH_MODULUS_TOO_LARGE', 'error:02800067:Diffie-Hellman routines::modulus too large');
  const [add, rem] = generator === 2n ? [24n, 23n] : generator === 5n ? [60n, 59n] : [12n, 11n];
  return generatePrimeSync(bits, { safe: true, bigint: true, add, rem });
}

function faultsOf({ prime, generator }) {
  const primality = !checkPrimeSync(prime) ? NOT_PRIME : checkPrimeSync(prime / 2n) ? 0 : NOT_SAFE_PRIME;
  return (
    primality |
    (generator >= prime - 1n ? UNSUITABLE_GENERATOR : 0) |
    (bitLength(prime) < SMALLEST_BITS ? TOO_SMALL : 0)
  );
}

function DiffieHellman(sizeOrKey, ...rest) {
  if (!(this instanceof DiffieHellman)) return new DiffieHellman(sizeOrKey, ...rest);
  const isSize = typeof sizeOrKey === 'number';
  if (isSize) validateInt32(sizeOrKey, 'sizeOrKey');
  else if (typeof sizeOrKey !== 'string' && !isBytes(sizeOrKey))
    throw errors().invalidArgType('sizeOrKey', ['number', ...DATA_TYPES], sizeOrKey);
  const hasEncoding = !rest[0] || rest[0] === 'buffer' || Buffer.isEncoding(rest[0]);
  const [encoding, given, generatorEncoding] = hasEncoding ? rest : [undefined, ...rest];
  const generator = generatorOf(given, generatorEncoding);
  const prime = isSize
    ? newPrime(sizeOrKey, generator)
    : toNumber(toBuffer(sizeOrKey, 'sizeOrKey', encoding || undefined));
  this[kState] = { prime, generator, privateKey: null, publicKey: null, faults: isSize ? 0 : undefined };
}

function DiffieHellmanGroup(name) {
  if (!(this instanceof DiffieHellmanGroup)) return new DiffieHellmanGroup(name);
  validateString(name, 'name');
  const group = GROUPS.get(name.toLowerCase());
  if (group === undefined) throw coded('ERR_CRYPTO_UNKNOWN_DH_GROUP', 'Unknown DH group');
  this[kState] = {
    prime: groupPrime(...group),
    generator: DEFAULT_GENERATOR,
    privateKey: null,
    publicKey: null,
    faults: 0,
  };
}

/** One bit shorter than the prime. */
function newPrivateKey(prime) {
  const bits = bitLength(prime) - 1;
  const key = randomBytes(Math.ceil(bits / 8));
  key[0] &= 0xff >> (8 * key.length - bits);
  return key;
}

function raise(base, { prime, privateKey }) {
  if (prime % 2n === 0n || bitLength(prime) < SMALLEST_BITS || bitLength(prime) > LARGEST_BITS) {
    throw coded('ERR_CRYPTO_OPERATION_FAILED', 'Key generation failed');
  }
  return newBuffer(powerMod(toBytes(base % prime), privateKey, toBytes(prime)));
}

function keyOf(state, part) {
  const key = state[`${part}Key`];
  if (key === null) throw coded('ERR_CRYPTO_INVALID_STATE', `No ${part} key - did you forget to generate one?`);
  return key;
}

const sharedMembers = {
  get verifyError() {
    this[kState].faults ??= faultsOf(this[kState]);
    return this[kState].faults;
  },

  generateKeys(encoding) {
    const state = this[kState];
    state.privateKey ??= newPrivateKey(state.prime);
    const padded = raise(state.generator, state);
    state.publicKey = toNumber(padded);
    return encodeOutput(padded, encoding);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const state = this[kState];
    const theirs = toNumber(toBuffer(key, 'key', inputEncoding));
    if (theirs <= 1n || theirs >= state.prime - 1n) {
      throw coded('ERR_CRYPTO_INVALID_KEYLEN', `Supplied key is too ${theirs <= 1n ? 'small' : 'large'}`, RangeError);
    }
    if (state.privateKey === null)
      throw coded('ERR_CRYPTO_INVALID_STATE', 'Cannot compute shared secret without a private key');
    const secret = raise(theirs, state);
    // NIST SP 800-56A, section 5.7.1.1: a key of small order would otherwise fix the secret.
    const isSecret = (number) =>
      equalInConstantTime(secret, Buffer.from(number.toString(16).padStart(2 * secret.length, '0'), 'hex'));
    if (isSecret(1n) || isSecret(state.prime - 1n))
      throw coded('ERR_CRYPTO_OPERATION_FAILED', 'Failed to compute shared secret');
    return encodeOutput(secret, outputEncoding);
  },

  getPrime(encoding) {
    return encodeOutput(toBytes(this[kState].prime), encoding);
  },

  getGenerator(encoding) {
    return encodeOutput(toBytes(this[kState].generator), encoding);
  },

  getPublicKey(encoding) {
    return encodeOutput(toBytes(keyOf(this[kState], 'public')), encoding);
  },

  /** Without leading zeros. */
  getPrivateKey(encoding) {
    const key = keyOf(this[kState], 'private');
    return encodeOutput(Buffer.from(key.subarray(key.findIndex(Boolean))), encoding);
  },
};
for (const { prototype } of [DiffieHellman, DiffieHellmanGroup])
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(sharedMembers));

Object.assign(DiffieHellman.prototype, {
  setPublicKey(key, encoding) {
    this[kState].publicKey = toNumber(toBuffer(key, 'key', encoding));
    return this;
  },

  setPrivateKey(key, encoding) {
    this[kState].privateKey = Buffer.from(toBuffer(key, 'key', encoding));
    return this;
  },
});

const getDiffieHellman = (name) => new DiffieHellmanGroup(name);

module.exports = {
  DiffieHellman,
  DiffieHellmanGroup,
  createDiffieHellman: (...args) => new DiffieHellman(...args),
  createDiffieHellmanGroup: getDiffieHellman,
  getDiffieHellman,
};
