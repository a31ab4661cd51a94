// Compresses and expands a large input at once, in each format.
const zlib = require('node:zlib');
const { logText, scaled } = require('../support');
const text = logText(scaled(8 << 20));
const quick = { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 4 } };
console.log(
  zlib.inflateSync(zlib.deflateSync(text)).length,
  zlib.brotliDecompressSync(zlib.brotliCompressSync(text, quick)).length,
  zlib.zstdDecompressSync(zlib.zstdCompressSync(text)).length,
  zlib.crc32(text),
);
