// Undoes a response's Content-Encoding a bounded piece at a time, so that a small body cannot fill memory unasked.

const { Codec, FORMATS, NO_FLUSH } = require('runtime/compression/codec');

const MAX_CODINGS = 5;
const PIECE_SIZE = 64 * 1024;
const KNOWN_CODINGS = ['gzip', 'x-gzip', 'deflate', 'br', 'zstd'];

function formatOf(coding, firstByte) {
  if (coding === 'x-gzip') return 'gzip';
  // Many servers leave out the zlib wrapper, whose first byte names compression method 8.
  return coding === 'deflate' && (firstByte & 0x0f) !== 8 ? 'deflate-raw' : coding;
}

/** As in browsers, compressed data that is cut short gives what it has, and bytes after its end are dropped. */
class Decoder {
  constructor(coding, upstream) {
    this.coding = coding;
    this.upstream = upstream;
    this.codec = null;
    /** Input that the codec has not finished with. */
    this.pending = null;
  }

  /** As `Inflow.take`. */
  take() {
    for (;;) {
      const input = this.pending ?? this.upstream.take();
      if (input === null) return null;
      this.codec ??= new Codec(FORMATS[formatOf(this.coding, input[0])][1]);
      const { error, output, read, hasMore } = this.codec.run(input, NO_FLUSH, PIECE_SIZE);
      if (error) throw error;
      this.pending = hasMore ? input.subarray(read) : null;
      if (output.byteLength > 0) return new Uint8Array(output);
    }
  }
}

/** Makes `inflow` give decoded bytes. If any coding is unknown it is left as it is. */
function decodeContent(inflow, contentEncoding) {
  const codings = contentEncoding.split(',').map((coding) => coding.trim().toLowerCase());
  if (codings.length > MAX_CODINGS) {
    throw new Error(`too many content-encodings in response: ${codings.length}, maximum allowed is ${MAX_CODINGS}`);
  }
  if (!codings.every((coding) => KNOWN_CODINGS.includes(coding))) return;
  inflow.outlet = codings.reduceRight((upstream, coding) => new Decoder(coding, upstream), inflow);
}

module.exports = { decodeContent };
