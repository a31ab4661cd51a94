// A compression owes nothing to those before it, and a short input may still make a long output.
const zlib = require('node:zlib');

const text = Array.from({ length: 300 }, (_, i) => `line ${(i * 7919) % 101}`).join('\n');
const first = zlib.gzipSync(text);
const disturbances = [
  () => zlib.gzipSync(text.repeat(90)),
  () => zlib.gzipSync(text, { level: 1 }),
  () => zlib.createGzip().close(),
  () => zlib.gzipSync(text, { finishFlush: zlib.constants.Z_SYNC_FLUSH }),
];
for (const disturb of disturbances) {
  disturb();
  console.log(zlib.gzipSync(text).equals(first));
}

zlib.deflateSync(text, { dictionary: Buffer.from('line 1\nline 2') });
console.log(`${zlib.inflateSync(zlib.deflateSync(text))}` === text);

const zeros = zlib.gzipSync(Buffer.alloc(1 << 20));
zlib.gunzip(zeros, (error, output) => {
  console.log(zeros.length < 4096, error, output.equals(Buffer.alloc(1 << 20)));
  zlib.gunzip(zeros, { maxOutputLength: 200000 }, (refusal) => console.log(refusal.code));
});
console.log('callbacks come later');
