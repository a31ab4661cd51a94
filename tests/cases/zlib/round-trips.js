const { promisify } = require('node:util');
const zlib = require('node:zlib');

const input = Buffer.from(Array.from({ length: 15_000 }, (_, i) => `line ${(i * i) % 977}`).join('\n'));
const dictionary = Buffer.from('line 1\nline 4\nline 9\n');
const PAIRS = [
  ['Gzip', 'Gunzip'],
  ['Gzip', 'Unzip', { level: 1 }],
  ['Deflate', 'Inflate', { dictionary }],
  ['DeflateRaw', 'InflateRaw', { dictionary, windowBits: 9 }],
  ['BrotliCompress', 'BrotliDecompress', { dictionary }, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 2 } }],
  ['ZstdCompress', 'ZstdDecompress', { dictionary }],
];
const verb = (name) => name[0].toLowerCase() + name.slice(1);

(async () => {
  for (const [pack, unpack, options, packOptions] of PAIRS) {
    const packed = await promisify(zlib[verb(pack)])(input, { ...options, ...packOptions });
    const streamed = zlib[`create${pack}`]({ ...options, ...packOptions })
      .end(input)
      .pipe(zlib[`create${unpack}`](options));
    const outputs = [
      zlib[`${verb(unpack)}Sync`](packed, options),
      await promisify(zlib[verb(unpack)])(packed, options),
      Buffer.concat(await streamed.toArray()),
    ];
    console.log(
      pack,
      unpack,
      packed.length < input.length / 2,
      outputs.map((output) => output.equals(input)),
    );
  }
  console.log(zlib.crc32('hello'), zlib.crc32('lo', zlib.crc32('hel')), zlib.gzipSync('').toString('hex'));
})();
