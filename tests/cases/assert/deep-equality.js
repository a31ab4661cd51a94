const assert = require('node:assert');

const cycle = (length) => {
  const first = {};
  let last = first;
  for (let i = 1; i < length; i++) last = last.next = {};
  last.next = first;
  return first;
};
const map = (...entries) => new Map(entries);
const holey = (length, items) => Object.assign(new Array(length), items);
const pairs = {
  zeros: [0, -0],
  nans: [[Number.NaN], [Number.NaN]],
  coerced: [{ a: 1 }, { a: '1' }],
  classes: [new (class A {})(), {}],
  bare: [Object.create(null), {}],
  extraKey: [{ a: 1, b: 2 }, { a: 1 }],
  symbols: [{ [Symbol.iterator]: 1 }, {}],
  hidden: [Object.defineProperty({}, 'a', { value: 1 }), { a: 1 }],
  arrayLike: [[1], { 0: 1 }],
  holes: [holey(2, { 1: 1 }), [undefined, 1]],
  sameHoles: [holey(1e9, { 5: {} }), holey(1e9, { 5: {} })],
  subsequence: [
    [1, 2, 3],
    [1, 3],
  ],
  reordered: [
    [1, 2],
    [2, 1],
  ],
  namedKey: [Object.assign([1], { a: 1 }), [1]],
  dates: [new Date(0), new Date(1)],
  invalidDates: [new Date(Number.NaN), new Date(Number.NaN)],
  regexps: [/a/g, /a/],
  boxes: [Object(1), Object(2)],
  errors: [new Error('a'), new Error('a')],
  errorKinds: [new Error('a'), new TypeError('a')],
  causes: [new Error('a', { cause: 1 }), new Error('a')],
  sets: [new Set([{ a: 1 }, { a: 2 }, { a: 3 }, 1]), new Set([1, { a: 2 }, { a: 3 }, { a: 1 }])],
  setTwins: [new Set([[1], [1]]), new Set([[1], [2]])],
  looseSets: [new Set([1]), new Set(['1'])],
  maps: [map([{}, 1], [{}, 2]), map([{}, 2], [{}, 1])],
  mapValues: [map([1, { a: 1, b: 2 }]), map([1, { a: 1 }])],
  floats: [new Float32Array([0]), new Float32Array([-0])],
  floatNans: [new Float32Array([Number.NaN]), new Float32Array([Number.NaN])],
  bytes: [new Uint8Array([1, 2, 3]), new Uint8Array([1, 3])],
  buffer: [Buffer.from('a'), new Uint8Array([97])],
  arrayBuffers: [new Uint8Array([1]).buffer, new Uint8Array([2]).buffer],
  weak: [new WeakSet(), new WeakSet()],
  promises: [Promise.resolve(), Promise.resolve()],
  urls: [new URL('http://a.invalid'), new URL('http://b.invalid')],
  proxied: [new Proxy([1], {}), [1]],
  cycles: [cycle(2), cycle(2)],
  unlikeCycles: [cycle(1), cycle(2)],
};
const ignoringClasses = new assert.Assert({ skipPrototype: true });
const checks = [
  assert.deepStrictEqual,
  assert.deepEqual,
  assert.partialDeepStrictEqual,
  (a, b) => ignoringClasses.deepEqual(a, b),
];
function holds(check, [a, b]) {
  try {
    check(a, b);
    return true;
  } catch (error) {
    return error.code === 'ERR_ASSERTION' ? false : error;
  }
}
for (const [name, pair] of Object.entries(pairs)) console.log(name, ...checks.map((check) => holds(check, pair)));
