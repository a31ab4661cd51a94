// Reads the options of node:zlib into a codec and the settings that go with it.

const { BROTLI, Codec, NO_FLUSH, ZLIB, familyOf } = require('runtime/compression/codec');
const constants = require('runtime/compression/constants');
const { isAnyArrayBuffer } = require('runtime/types');
const { codedError, invalidArgType, outOfRange } = require('runtime/errors');
const { validateBoolean, validateInteger } = require('runtime/validate');
const { kMaxLength } = require('node/buffer');

/** The mode of each stream class, by its name. */
const MODES = {
  Deflate: constants.DEFLATE,
  Inflate: constants.INFLATE,
  Gzip: constants.GZIP,
  Gunzip: constants.GUNZIP,
  DeflateRaw: constants.DEFLATERAW,
  InflateRaw: constants.INFLATERAW,
  Unzip: constants.UNZIP,
  BrotliCompress: constants.BROTLI_ENCODE,
  BrotliDecompress: constants.BROTLI_DECODE,
  ZstdCompress: constants.ZSTD_COMPRESS,
  ZstdDecompress: constants.ZSTD_DECOMPRESS,
};

function inRange(value, name, min, max, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value < min || value > max)
    throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
  return Math.trunc(value);
}

const toLevel = (level, name) =>
  inRange(level, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL, constants.Z_DEFAULT_LEVEL);
const toStrategy = (strategy, name) => inRange(strategy, name, 0, constants.Z_FIXED, constants.Z_DEFAULT_STRATEGY);

function zlibParams(mode, options) {
  const readsWindowFromHeader = [constants.INFLATE, constants.GUNZIP, constants.UNZIP].includes(mode);
  const minWindow = constants.Z_MIN_WINDOWBITS + (mode === constants.GZIP ? 1 : 0);
  const windowBits =
    readsWindowFromHeader && (options.windowBits ?? 0) === 0
      ? 0
      : inRange(
          options.windowBits,
          'options.windowBits',
          minWindow,
          constants.Z_MAX_WINDOWBITS,
          constants.Z_DEFAULT_WINDOWBITS,
        );
  const level = toLevel(options.level, 'options.level');
  const memLevel = inRange(
    options.memLevel,
    'options.memLevel',
    1,
    constants.Z_MAX_MEMLEVEL,
    constants.Z_DEFAULT_MEMLEVEL,
  );
  return [0, windowBits, 1, level, 2, memLevel, 3, toStrategy(options.strategy, 'options.strategy')];
}

function keyedParams(mode, given) {
  const isBrotli = familyOf(mode) === BROTLI;
  const zstdLast = mode === constants.ZSTD_COMPRESS ? constants.ZSTD_c_overlapLog : constants.ZSTD_d_windowLogMax;
  const lastKey = isBrotli ? constants.BROTLI_PARAM_NDIRECT : zstdLast;
  const params = new Map();
  for (const [name, value] of Object.entries(given || {})) {
    const key = Number(name);
    if (!(key >= 0 && key <= lastKey) || params.has(key)) {
      const [code, library] = isBrotli ? ['ERR_BROTLI_INVALID_PARAM', 'Brotli'] : ['ERR_ZSTD_INVALID_PARAM', 'zstd'];
      throw codedError(RangeError, code, `${name} is not a valid ${library} parameter`);
    }
    if (typeof value !== 'number' && typeof value !== 'boolean')
      throw invalidArgType('options.params[key]', 'number', value);
    params.set(key, Number(value));
  }
  return [...params].flat();
}

function toDictionary(dictionary) {
  if (dictionary === undefined || ArrayBuffer.isView(dictionary)) return dictionary;
  if (isAnyArrayBuffer(dictionary)) return new Uint8Array(dictionary);
  throw invalidArgType('options.dictionary', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], dictionary);
}

function createCodec(mode, settings) {
  try {
    return new Codec(mode, settings);
  } catch {
    const message = familyOf(mode) === BROTLI ? 'Initialization failed' : 'Setting parameter failed';
    throw codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', message);
  }
}

function readOptions(mode, given) {
  const options = given || {};
  const family = familyOf(mode);
  const { rejectGarbageAfterEnd: rejectsJunk = false } = options;
  const pledgedSize = mode === constants.ZSTD_COMPRESS ? options.pledgedSrcSize : undefined;
  const params = family === ZLIB ? zlibParams(mode, options) : keyedParams(mode, options.params);
  const dictionary = toDictionary(options.dictionary);
  validateBoolean(rejectsJunk, 'options.rejectGarbageAfterEnd');
  if (pledgedSize !== undefined) validateInteger(pledgedSize, 'pledgedSrcSize', 0);
  return {
    chunkSize: inRange(
      options.chunkSize,
      'options.chunkSize',
      constants.Z_MIN_CHUNK,
      Infinity,
      constants.Z_DEFAULT_CHUNK,
    ),
    flush: inRange(options.flush, 'options.flush', 0, family.lastFlush, NO_FLUSH),
    finishFlush: inRange(options.finishFlush, 'options.finishFlush', 0, family.lastFlush, family.finish),
    maxOutputLength: inRange(options.maxOutputLength, 'options.maxOutputLength', 1, kMaxLength, kMaxLength),
    level: family === ZLIB ? params[3] : undefined,
    strategy: family === ZLIB ? params[7] : undefined,
    codec: createCodec(mode, { params, dictionary, pledgedSize, rejectsJunk }),
  };
}

/** The output of a run that was allowed one byte more than `maxOutputLength`; throws the run's error. */
function wholeOutput({ error, output }, maxOutputLength) {
  if (error) throw error;
  if (output.byteLength <= maxOutputLength) return output;
  throw codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${maxOutputLength} bytes`);
}

module.exports = { MODES, inRange, readOptions, toLevel, toStrategy, wholeOutput };
