const attempt = require('../fixtures/attempt');

const values = {
  UInt8: 200,
  Int8: -2,
  UInt16: 0xfe01,
  Int16: -300,
  UInt32: 0xfe010203,
  Int32: -70000,
  Float: 1.1,
  Double: -0.1,
  BigInt64: -5n,
  BigUInt64: 2n ** 63n + 1n,
};
for (const [type, value] of Object.entries(values)) {
  for (const order of type.endsWith('8') ? [''] : ['LE', 'BE']) {
    const buffer = Buffer.alloc(9);
    console.log(
      type + order,
      buffer[`write${type}${order}`](value, 1),
      buffer.toString('hex'),
      buffer[`read${type}${order}`](1),
    );
  }
}
const buffer = Buffer.alloc(6);
for (let width = 1; width <= 6; width++) {
  buffer.writeIntBE(-(100 ** width), 0, width);
  console.log(buffer.toString('hex'), buffer.readIntBE(0, width), buffer.readUIntLE(0, width));
}
for (const call of [
  () => buffer.readUInt32LE(3),
  () => buffer.readDoubleBE(),
  () => buffer.readInt8(0.5),
  () => buffer.readInt8('0'),
  () => buffer.writeUInt8(256),
  () => buffer.writeIntLE(2 ** 47, 0, 6),
  () => buffer.readIntLE(0, 7),
  () => Buffer.alloc(8).writeBigUInt64LE(-1n),
])
  console.log(attempt(call));
