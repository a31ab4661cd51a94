// What a Buffer's memory looks like from outside, whether it is pooled or is a result with memory of its own.
const crypto = require('node:crypto');
const fs = require('node:fs');
const zlib = require('node:zlib');

const makers = {
  small: () => Buffer.alloc(5, 'a'),
  medium: () => Buffer.alloc(5000, 'a'),
  large: () => Buffer.alloc(3 << 20, 'a'),
  slow: () => Buffer.allocUnsafeSlow(300).fill('a'),
  text: () => Buffer.from('a'.repeat(100000)),
  random: () => crypto.randomBytes(200),
  digest: () => crypto.createHash('sha256').digest(),
};
for (const [name, make] of Object.entries(makers)) {
  const buffer = make();
  const [first, part] = [buffer[0], buffer.subarray(1, 3)];
  part[0] = 7;
  const isWhole = buffer.byteOffset === 0 && buffer.buffer.byteLength === buffer.length;
  console.log(name, Object.getPrototypeOf(buffer) === Buffer.prototype, isWhole, part.buffer === buffer.buffer);
  const moved = new Uint8Array(structuredClone(buffer.buffer, { transfer: [buffer.buffer] }));
  console.log(' ', buffer.length, part.length, moved[0] === first, moved[1]);
}

const pooled = Array.from({ length: 20000 }, (_, i) => Buffer.from(`number ${i}`).subarray(2).subarray(5));
const misplaced = pooled.filter((part, i) => `${Buffer.from(part.buffer, part.byteOffset, part.length)}` !== `${i}`);
console.log(misplaced.length, pooled[7].subarray(5, 1).length, new Set(pooled.map((part) => part.buffer)).size < 50);

const source = fs.readFileSync(__filename);
const results = [source, zlib.inflateSync(zlib.deflateSync(source))];
console.log(results.map((result) => Buffer.isBuffer(result) && result.equals(source)));
