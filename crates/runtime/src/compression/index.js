// CompressionStream and DecompressionStream (https://compression.spec.whatwg.org/).

const { Codec, FORMATS, JOB_SIZE, NO_FLUSH } = require('runtime/compression/codec');
const { defineInterface } = require('runtime/interface');
const { invalidArgType, invalidArgValue } = require('runtime/errors');
const { page } = require('runtime/platform');
const { TransformStream } = require('runtime/streams');
const { isArrayBuffer } = require('runtime/types');

const WEB_FORMATS = ['brotli', 'deflate', 'deflate-raw', 'gzip'];

function toBytes(chunk) {
  // Node's streams are built on node:zlib, and so take text.
  if (typeof chunk === 'string' && !page) return new (require('runtime/encoding').TextEncoder)().encode(chunk);
  const memory = ArrayBuffer.isView(chunk) ? chunk.buffer : chunk;
  if (!isArrayBuffer(memory)) throw invalidArgType('chunk', ['ArrayBuffer', 'TypedArray', 'DataView'], chunk);
  return new Uint8Array(memory, chunk.byteOffset, chunk.byteLength);
}

/** `direction` is 0 to compress and 1 to decompress. */
function createTransform(format, direction) {
  const name = `${format}`;
  if (!WEB_FORMATS.includes(name)) throw invalidArgValue('format', format);
  const codec = new Codec(FORMATS[name][direction], { rejectsJunk: true });
  const pump = (bytes, flush, controller) =>
    new Promise((resolve, reject) => {
      const runOn = (input) =>
        codec.runLater(input, flush, JOB_SIZE, ({ error, output, read, hasMore }) => {
          try {
            if (output?.byteLength > 0) controller.enqueue(new Uint8Array(output));
          } catch (closed) {
            return reject(closed);
          }
          if (error)
            reject(
              error instanceof TypeError
                ? error
                : Object.assign(new TypeError(error.message, { cause: error }), { code: error.code }),
            );
          else if (hasMore) runOn(input.subarray(read));
          else resolve();
        });
      runOn(bytes);
    });
  return new TransformStream({
    transform: (chunk, controller) => pump(toBytes(chunk), NO_FLUSH, controller),
    flush: (controller) => pump(new Uint8Array(0), codec.family.finish, controller).finally(() => codec.close()),
    cancel: () => codec.close(),
  });
}

function defineStream(name, direction) {
  const Stream = class {
    #transform;

    constructor(format) {
      this.#transform = createTransform(format, direction);
    }

    get readable() {
      return this.#transform.readable;
    }

    get writable() {
      return this.#transform.writable;
    }
  };
  defineInterface(Object.defineProperty(Stream, 'name', { value: name }), ({ readable, writable }) => ({
    readable,
    writable,
  }));
  return Stream;
}

module.exports = {
  CompressionStream: defineStream('CompressionStream', 0),
  DecompressionStream: defineStream('DecompressionStream', 1),
};
