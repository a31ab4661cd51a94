const attempt = require('../fixtures/attempt');

const memory = new Uint8Array([1, 2, 3, 4]).buffer;
const shared = Buffer.from(memory, 1, 2);
const copied = Buffer.from(shared);
shared[0] = 9;
console.log(shared, copied, new Uint8Array(memory)[1], shared.slice(1).buffer === memory);
console.log(
  Buffer.from([256, -1, '7']),
  Buffer.from(new Uint16Array([258])),
  Buffer.copyBytesFrom(new Uint16Array([1, 258]), 1),
);
console.log(Buffer.from(new String('a')), Buffer.from(JSON.parse(JSON.stringify(copied))), Buffer.of(1, 2));
console.log(Buffer.alloc(5, 'ab'), Buffer.alloc(3, 'ff', 'hex'), Buffer.alloc(4).fill(copied, 1), Buffer.alloc(60, 1));
console.log(Buffer.concat([shared, copied]), Buffer.concat([shared, copied], 3), Buffer.concat([shared], 3));
console.log(
  Buffer.from('a').buffer === Buffer.from('b').buffer,
  Buffer.allocUnsafeSlow(3).buffer.byteLength,
  Buffer.from('c').byteOffset % 8,
);
console.log(
  shared.map((byte) => byte + 1),
  shared instanceof Uint8Array,
  Buffer.isBuffer(new Uint8Array(1)),
);
for (const call of [
  () => Buffer.from(1),
  () => Buffer.from('a', 'nope'),
  () => Buffer.from(memory, 5),
  () => Buffer.alloc(-1),
  () => Buffer.alloc('1'),
  () => Buffer.concat(['a']),
  () => Buffer.alloc(1).fill('zz', 'hex'),
  () => Buffer.byteLength(1),
  () => Buffer.alloc(3).swap16(),
])
  console.log(attempt(call));
