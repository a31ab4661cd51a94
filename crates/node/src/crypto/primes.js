// Finding and testing primes.

const { validateBoolean, validateFunction, validateInt32, validateObject } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { BYTES_TYPES, coded, converting, errors, isBytes, toBuffer } = require('node/crypto/common');
const primes = native('primes');

const LARGEST_BITS = 0xffff;

/** Big-endian bytes to a bigint, and back. */
const toNumber = (bytes) => BigInt(`0x0${Buffer.from(bytes).toString('hex')}`);

function toBytes(number) {
  const digits = number.toString(16);
  return Buffer.from(digits.length % 2 === 0 ? digits : `0${digits}`, 'hex');
}

function unsignedOf(value, name) {
  if (typeof value !== 'bigint' && !isBytes(value))
    throw errors().invalidArgType(name, [...BYTES_TYPES, 'bigint'], value);
  if (typeof value !== 'bigint') return toNumber(toBuffer(value, name));
  if (value < 0n) throw errors().outOfRange(name, '>= 0', value);
  return value;
}

const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));

/** The search would never end if no prime can have this form. */
function congruenceOf({ add, rem }, size, isSafe) {
  if (add === undefined) return undefined;
  const step = unsignedOf(add, 'options.add');
  const rest = rem === undefined ? (isSafe ? 3n : 1n) : unsignedOf(rem, 'options.rem');
  if (step >> BigInt(size) !== 0n) throw coded('ERR_OUT_OF_RANGE', 'invalid options.add', RangeError);
  const leavesNoSafePrime = isSafe && (step % 2n === 1n ? gcd(step, rest - 1n) : gcd(step / 2n, rest / 2n)) > 1n;
  if (rest >= step || gcd(step, rest) !== 1n || leavesNoSafePrime)
    throw coded('ERR_OUT_OF_RANGE', 'invalid options.rem', RangeError);
  return [toBytes(step), toBytes(rest)];
}

function generate(size, options, callback) {
  validateInt32(size, 'size', 1, LARGEST_BITS);
  validateObject(options, 'options');
  const { safe = false, bigint = false } = options;
  validateBoolean(safe, 'options.safe');
  validateBoolean(bigint, 'options.bigint');
  const convert = (prime) => (bigint ? toNumber(prime) : prime);
  const prime = primes.generatePrime(
    size,
    safe,
    congruenceOf(options, size, safe),
    callback && converting(convert, callback),
  );
  return prime && convert(prime);
}

function check(candidate, options, callback) {
  const bytes = toBytes(unsignedOf(candidate, 'candidate'));
  validateObject(options, 'options');
  const { checks = 0 } = options;
  validateInt32(checks, 'options.checks', 0);
  return primes.isPrime(bytes, checks, callback);
}

/** The form of `run` that takes optional options and then a callback. */
const withCallback = (run) => (subject, second, third) => {
  const [options = {}, callback] = typeof second === 'function' ? [undefined, second] : [second, third];
  validateFunction(callback, 'callback');
  run(subject, options, (error, result) => callback(error ?? undefined, result));
};

module.exports = {
  checkPrime: withCallback(check),
  checkPrimeSync: (candidate, options = {}) => check(candidate, options),
  generatePrime: withCallback(generate),
  generatePrimeSync: (size, options = {}) => generate(size, options),
  toBytes,
  toNumber,
};
