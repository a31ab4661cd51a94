const zlib = require('node:zlib');

function report(label, action) {
  try {
    console.log(label, `${action()}`);
  } catch (error) {
    console.log(label, error.name, error.code, error.errno, error.message);
  }
}

for (const [pack, unpack] of [
  ['gzip', 'gunzip'],
  ['deflate', 'inflate'],
  ['brotliCompress', 'brotliDecompress'],
  ['zstdCompress', 'zstdDecompress'],
]) {
  const packed = zlib[`${pack}Sync`]('some text');
  const run = zlib[`${unpack}Sync`];
  report(`${unpack} garbage`, () => run('not compressed at all'));
  report(`${unpack} cut`, () => run(packed.subarray(0, -1)));
  report(`${unpack} twice`, () => run(Buffer.concat([packed, packed])));
  report(`${unpack} padded`, () => run(Buffer.concat([packed, Buffer.alloc(3)])));
  report(`${unpack} strict`, () => run(Buffer.concat([packed, Buffer.alloc(3)]), { rejectGarbageAfterEnd: true }));
  report(`${unpack} limit`, () => `${run(packed, { maxOutputLength: 9 })} ${run(packed, { maxOutputLength: 8 })}`);
}
report('dictionary', () => zlib.inflateSync(zlib.deflateSync('a', { dictionary: Buffer.from('a') })));
report('level', () => zlib.gzipSync('a', { level: 10 }));
report('param', () => zlib.brotliCompressSync('a', { params: { 99: 1 } }));
report('type', () => zlib.gzipSync(1));
zlib.gunzip('garbage', (error) => console.log(error.code));
