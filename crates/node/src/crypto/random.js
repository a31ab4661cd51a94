// Random bytes, integers and UUIDs.

const { validateBoolean, validateFunction, validateNumber, validateObject } = require('runtime/validate');
const { converting, errors, isBytes, newBuffer } = require('node/crypto/common');
const { fillRandom, randomBelow, randomBytesLater, randomUuid } = native('crypto');
const { copyBytes } = native('buffer');

const MOST_BYTES = 2 ** 31 - 1;
const WIDEST_RANGE = 2 ** 48 - 1;

function randomBytes(size, callback) {
  validateNumber(size, 'size', 0, MOST_BYTES);
  const bytes = newBuffer(size | 0);
  if (callback !== undefined) return fillLater(bytes, bytes, callback);
  fillRandom(bytes);
  return bytes;
}

/** The part of `target` to fill. `offset` and `size` count its elements. */
function windowOf(target, offset, size) {
  if (!isBytes(target)) throw errors().invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], target);
  if (offset === 0 && size === undefined) return target;
  const toBytes = (count, name, most) => {
    validateNumber(count, name);
    const bytes = count * (target.BYTES_PER_ELEMENT ?? 1);
    validateNumber(bytes, name, 0, Math.min(most, MOST_BYTES));
    return bytes | 0;
  };
  const start = toBytes(offset, 'offset', target.byteLength);
  const length = size === undefined ? target.byteLength - start : toBytes(size, 'size', MOST_BYTES);
  validateNumber(start + length, 'size + offset', undefined, target.byteLength);
  return bytesOf(target).subarray(start, start + length);
}

const bytesOf = (source) =>
  ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);

function fillLater(target, window, callback) {
  const deliver = converting((random) => {
    // The memory may have been detached or shrunk meanwhile, and then gets what fits.
    if (random !== undefined) copyBytes(random, 0, random.length, window, 0);
    return target;
  }, callback);
  if (window.byteLength === 0) deliver(null);
  else randomBytesLater(window.byteLength, deliver);
}

function randomFillSync(target, offset = 0, size = undefined) {
  fillRandom(windowOf(target, offset, size));
  return target;
}

function randomFill(target, offset, size, callback) {
  if (typeof offset === 'function') fillLater(target, windowOf(target, 0), offset);
  else if (typeof size === 'function') fillLater(target, windowOf(target, offset), size);
  else fillLater(target, windowOf(target, offset ?? 0, size), callback);
}

function drawBetween(min, max, rangeName, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (!Number.isSafeInteger(min)) throw errors().invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw errors().invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw errors().outOfRange('max', `greater than the value of "min" (${min})`, max);
  validateNumber(max - min, rangeName, undefined, WIDEST_RANGE);
  const value = min + randomBelow(max - min);
  return callback === undefined ? value : process.nextTick(callback, undefined, value);
}

function randomInt(min, max, callback) {
  if (max === undefined || typeof max === 'function') return drawBetween(0, min, 'max', max);
  return drawBetween(min, max, 'max - min', callback);
}

function checkUuidOptions(options) {
  validateObject(options, 'options');
  const { disableEntropyCache = false } = options;
  validateBoolean(disableEntropyCache, 'options.disableEntropyCache');
}

function randomUUID(options) {
  if (options !== undefined) checkUuidOptions(options);
  return randomUuid();
}

function randomUUIDv7(options) {
  if (options !== undefined) checkUuidOptions(options);
  return randomUuid(Date.now());
}

module.exports = {
  prng: randomBytes,
  pseudoRandomBytes: randomBytes,
  randomBytes,
  randomFill,
  randomFillSync,
  randomInt,
  randomUUID,
  randomUUIDv7,
  rng: randomBytes,
};
