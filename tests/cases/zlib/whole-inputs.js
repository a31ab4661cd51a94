// A long input that is compressed at once has zlib's headers, obeys its options, and expands to itself.
const { randomBytes } = require('node:crypto');
const zlib = require('node:zlib');

const text = Buffer.from(Array.from({ length: 3000 }, (_, index) => `line ${(index * 7919) % 1009}\n`).join(''));
const FORMATS = { deflate: ['inflate', 2], gzip: ['gunzip', 10], deflateRaw: ['inflateRaw', 0] };

for (const [compress, [expand, headerLength]] of Object.entries(FORMATS)) {
  const dictionary = text.subarray(0, 500);
  const levels = Array.from({ length: 11 }, (_, index) => ({ level: index - 1 }));
  for (const options of [...levels, { windowBits: 9 }, { strategy: zlib.constants.Z_HUFFMAN_ONLY }, { dictionary }]) {
    const packed = zlib[`${compress}Sync`](text, options);
    const isWhole = zlib[`${expand}Sync`](packed, options).equals(text);
    const label = options.dictionary ? 'dictionary' : JSON.stringify(options);
    console.log(compress, label, packed.toString('hex', 0, headerLength), packed.length < text.length, isWhole);
  }
}

const { length } = zlib.gzipSync(text);
console.log(zlib.gzipSync(text, { maxOutputLength: length }).length === length);
try {
  zlib.gzipSync(text, { maxOutputLength: length - 1 });
} catch (error) {
  console.log(error.code);
}

/** Writes `input` in pieces, with a flush after the piece numbered `flushAt`. */
async function streamed(input, size, flushAt) {
  const stream = zlib.createGzip({ chunkSize: 64 });
  for (let start = 0; start < input.length; start += size) {
    stream.write(input.subarray(start, start + size));
    if (start / size === flushAt) stream.flush();
  }
  return Buffer.concat(await stream.end().toArray());
}

async function main() {
  const long = Buffer.concat([text, randomBytes(300_000), text]);
  for (const size of [1000, text.length]) {
    console.log(size, (await streamed(text, size)).equals(zlib.gzipSync(text)));
    for (const [input, flushAt] of [[text, 0], [text, 7], [long], [long, 100], [text.subarray(0, 2500)]]) {
      console.log(input.length, flushAt, zlib.gunzipSync(await streamed(input, size, flushAt)).equals(input));
    }
  }
  zlib.gzip(long, (error, packed) => console.log(error, packed.equals(zlib.gzipSync(long))));
}
main();
