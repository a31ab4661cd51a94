// Long Buffers that gyre makes keep their bytes through collections, views and transfers.
const zlib = require('node:zlib');

const pattern = Buffer.alloc(100_003, 'gyre, ');
const makers = {
  copied: () => Buffer.from(pattern),
  joined: () => Buffer.concat([pattern.subarray(0, 50_000), pattern.subarray(50_000), pattern], pattern.length),
  encoded: () => Buffer.from(pattern.toString()),
  decoded: () => Buffer.from(pattern.toString('base64'), 'base64'),
  expanded: () => zlib.inflateSync(zlib.deflateSync(pattern), { chunkSize: pattern.length }),
};

for (const [name, make] of Object.entries(makers)) {
  const kept = [];
  for (let round = 0; round < 200; round++) {
    const made = make();
    if (round % 20 === 0) kept.push(made, made.subarray(0), make());
  }
  const last = make();
  const moved = structuredClone(last.buffer, { transfer: [last.buffer] });
  const isWhole = kept.every((buffer) => buffer.equals(pattern)) && Buffer.from(moved).equals(pattern);
  console.log(name, isWhole, last.length);
}
console.log(Buffer.concat([pattern], pattern.length + 2).subarray(-3));
