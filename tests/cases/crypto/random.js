// Random bytes, integers and UUIDs stay in their bounds and differ.
const crypto = require('node:crypto');
const { show } = require('./fixtures/show');

const distinct = (count, make) => new Set(Array.from({ length: count }, make));
const touched = (bytes) => [0, 16, 32].map((start) => bytes.subarray(start, start + 16).some(Boolean));

console.log([0, 1.5, 16, 70000].map((size) => crypto.randomBytes(size).length));
console.log(distinct(2000, () => crypto.randomBytes(16).toString('hex')).size, crypto.randomBytes(8).buffer.byteLength);
console.log(touched(crypto.randomFillSync(Buffer.alloc(48), 16, 16)));
console.log(touched(new Uint8Array(crypto.randomFillSync(new Uint32Array(12), 8).buffer)));
console.log(touched(new Uint8Array(crypto.randomFillSync(new ArrayBuffer(48), 0, 16))));
console.log(
  [...distinct(500, () => crypto.randomInt(-2, 3))].sort(),
  [...distinct(200, () => crypto.randomInt(2))].sort(),
);
console.log(distinct(50, () => crypto.randomInt(2 ** 48 - 1)).size);
const uuids = [...distinct(1000, () => crypto.randomUUID()), crypto.randomUUID({ disableEntropyCache: true })];
console.log(
  uuids.length,
  uuids.every((id) => /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(id)),
);
const timed = crypto.randomUUIDv7();
console.log(timed[14], Math.abs(Date.now() - Number.parseInt(timed.replace('-', '').slice(0, 12), 16)) < 5000);

for (const size of [-1, Number.NaN, 2 ** 31, '1']) show('randomBytes', () => crypto.randomBytes(size));
show('callback', () => crypto.randomBytes(1, 1));
show('target', () => crypto.randomFillSync('abc'));
show('offset', () => crypto.randomFillSync(Buffer.alloc(4), 5));
show('size', () => crypto.randomFillSync(Buffer.alloc(4), 2, 3));
show('no callback', () => crypto.randomFill(Buffer.alloc(4)));
for (const args of [[], [1.5], ['0', 2], [3, 3], [-1, 2 ** 48 - 1], [0, 1, 2]])
  show('randomInt', () => crypto.randomInt(...args));
show('options', () => crypto.randomUUID(1));
show('option', () => crypto.randomUUID({ disableEntropyCache: 1 }));

crypto.randomBytes(32, (error, bytes) => {
  console.log('randomBytes', error, Buffer.isBuffer(bytes), bytes.length, bytes.some(Boolean));
  const target = Buffer.alloc(48);
  crypto.randomFill(target, 16, 16, (error, filled) =>
    console.log('randomFill', error, filled === target, touched(target)),
  );
});
crypto.randomFill(Buffer.alloc(0), (error, filled) => console.log('empty', error, filled));
crypto.randomInt(5, 6, (error, value) => console.log('randomInt', error, value));
console.log('end of script');
