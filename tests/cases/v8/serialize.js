const { deserialize, serialize } = require('node:v8');

Error.stackTraceLimit = 0;
const shared = {};
const cycle = [];
cycle.push(new Map([[cycle, new Set([cycle])]]));
const values = [
  ...[undefined, null, true, -0, -1, 2 ** 31, 1.5, 0n, -256n, 2n ** 64n, '', 'é', '漢\ud800', [true, '漢']],
  ...[Object(1), Object('a'), Object(false), Object(1n), new Date(1), /a/dgimsuy, /a/v],
  ...[Object.assign([], { 1: 1 }), Object.assign([1], { a: 1 }), { 1: 1, a: shared, b: shared, 4294967294: 1 }, cycle],
  ...[
    JSON.parse('{"__proto__":1}'),
    new (class Point {
      x = 1;
    })(),
    new TypeError('m', { cause: shared }),
    new Error(),
  ],
  ...[
    new ArrayBuffer(2),
    new ArrayBuffer(1, { maxByteLength: 4 }),
    Buffer.from('a'),
    new Float64Array([1]),
    new DataView(new ArrayBuffer(3), 1).byteLength,
  ],
  ...[
    new Float16Array(1),
    new BigUint64Array(1),
    Symbol('s'),
    () => 1,
    new WeakMap(),
    new Proxy({}, {}),
    new SharedArrayBuffer(1),
  ],
];
for (const value of values) {
  try {
    const bytes = serialize(value);
    console.log(bytes.toString('hex'), [deserialize(bytes)]);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
for (const hex of [
  '',
  '30',
  'ff7f30',
  'ff0f',
  'ff0f01',
  'ff0f6f',
  'ff0f6f7b01',
  'ff0f5e00',
  'ff0f41ffffffff0f',
  'ff0f42ffffffff0f',
  'ff0f6301ff',
]) {
  try {
    console.log(deserialize(Buffer.from(hex, 'hex')));
  } catch (error) {
    console.log(hex, error.message);
  }
}
