// One compressor or decompressor, for node:zlib, the compression streams and fetch's content decoding.

const constants = require('runtime/compression/constants');
const binding = native('compression');

/** Why a run stopped. The numbers are those of `Stop` in codec.rs. */
const OUTPUT_FULL = 1;
const ENDED = 2;
const FAILED = 3;

/** The same number in all three libraries. */
const NO_FLUSH = 0;

/** How much a job copies in and gives back, unless the caller will take more. */
const JOB_SIZE = 64 * 1024;

const nameOf = (prefix, value) =>
  Object.keys(constants).find((name) => name.startsWith(prefix) && constants[name] === value);

const ZLIB_CODES = [
  'Z_OK',
  'Z_STREAM_END',
  'Z_NEED_DICT',
  'Z_ERRNO',
  'Z_STREAM_ERROR',
  'Z_DATA_ERROR',
  'Z_MEM_ERROR',
  'Z_BUF_ERROR',
  'Z_VERSION_ERROR',
];

/** What differs between the libraries: the flush values, and the names of errors. */
const ZLIB = {
  finish: constants.Z_FINISH,
  fullFlush: constants.Z_FULL_FLUSH,
  lastFlush: constants.Z_BLOCK,
  codeOf: (errno) => ZLIB_CODES.find((name) => constants[name] === errno),
};
const BROTLI = {
  finish: constants.BROTLI_OPERATION_FINISH,
  fullFlush: constants.BROTLI_OPERATION_FLUSH,
  lastFlush: constants.BROTLI_OPERATION_EMIT_METADATA,
  codeOf: (errno) =>
    nameOf('BROTLI_DECODER_ERROR', errno)?.replace('BROTLI_DECODER', 'ERR_') ?? 'ERR_BROTLI_COMPRESSION_FAILED',
};
const ZSTD = {
  finish: constants.ZSTD_e_end,
  fullFlush: constants.ZSTD_e_flush,
  lastFlush: constants.ZSTD_e_end,
  codeOf: (errno) => nameOf('ZSTD_error', errno) ?? 'ZSTD_error_GENERIC',
};

const familyOf = (mode) => (mode >= constants.ZSTD_COMPRESS ? ZSTD : mode >= constants.BROTLI_DECODE ? BROTLI : ZLIB);

function trailingJunk() {
  const message = 'Trailing junk found after the end of the compressed stream';
  return require('runtime/errors').codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message);
}

class Codec {
  #native;
  #rejectsJunk;
  #isClosed = false;

  /**
   * `mode` is a constant such as GZIP. `params` lists keys and values in turn: those of Brotli or Zstandard, or for
   * zlib 0 to 3 for the window bits, level, memory level and strategy. Throws a RangeError if one is refused.
   */
  constructor(mode, { params = [], dictionary, pledgedSize, rejectsJunk = false } = {}) {
    this.family = familyOf(mode);
    this.#rejectsJunk = rejectsJunk;
    this.#native = binding.create(
      mode,
      params.map((value) => value | 0),
      dictionary,
      pledgedSize,
      rejectsJunk,
    );
  }

  /** `{ error, output, read, hasMore, hasJunk }`. With `hasMore` the run must be repeated on the unread input. */
  #describe(outcome, inputLength, isPartial) {
    const read = outcome[1];
    const stop = outcome[2];
    const hasJunk = stop === ENDED && read < inputLength;
    let error = hasJunk && this.#rejectsJunk ? trailingJunk() : null;
    if (stop === FAILED && !this.#isClosed) {
      const [message, errno] = binding.failure(this.#native);
      const family = message === 'unexpected end of file' ? ZLIB : this.family;
      error = Object.assign(new Error(message), { errno, code: family.codeOf(errno) });
    }
    return { error, output: outcome[0], read, hasMore: stop === OUTPUT_FULL || (isPartial && !hasJunk), hasJunk };
  }

  /** Takes in `input`, a Uint8Array, and makes at most `limit` bytes. */
  run(input, flush, limit) {
    return this.#describe(binding.run(this.#native, input, flush, limit), input.length, false);
  }

  /** The same on the CPU lane. */
  runLater(input, flush, limit, callback) {
    const isPartial = input.length > Math.max(limit, JOB_SIZE);
    const part = isPartial ? input.subarray(0, Math.max(limit, JOB_SIZE)) : input;
    const { length } = part;
    binding.runLater(this.#native, part, isPartial ? NO_FLUSH : flush, limit, (error, outcome) =>
      callback(error ? { error } : this.#describe(outcome, length, isPartial)),
    );
  }

  reset() {
    binding.reset(this.#native);
  }

  /** False if zlib cannot make this change now. */
  tune(level, strategy) {
    return binding.tune(this.#native, level, strategy);
  }

  /** Frees the library's memory without waiting for a collection. */
  close() {
    this.#isClosed = true;
    binding.close(this.#native);
  }
}

/** The modes that compress and decompress each format, by its name on the web or as a content coding. */
const FORMATS = {
  __proto__: null,
  gzip: [constants.GZIP, constants.GUNZIP],
  deflate: [constants.DEFLATE, constants.INFLATE],
  'deflate-raw': [constants.DEFLATERAW, constants.INFLATERAW],
  brotli: [constants.BROTLI_ENCODE, constants.BROTLI_DECODE],
  br: [constants.BROTLI_ENCODE, constants.BROTLI_DECODE],
  zstd: [constants.ZSTD_COMPRESS, constants.ZSTD_DECOMPRESS],
};

module.exports = { BROTLI, Codec, FORMATS, JOB_SIZE, NO_FLUSH, ZLIB, ZLIB_CODES, familyOf };
