// Plain objects and arrays are cloned the same, in one thread or between two, however they came by their properties.
const { once } = require('node:events');
const { inspect } = require('node:util');
const { Worker, parentPort } = require('node:worker_threads');

class Point {
  #hidden = 1;
  x = this.#hidden + 1;
  y = 3;
}

const keyed = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, index]));
const nested = (depth) => (depth === 0 ? 'bottom' : { inner: [nested(depth - 1)] });
const altered = (object, alter) => [object, alter(object)][0];

function samples() {
  const shared = { shared: true };
  return {
    leaves: [undefined, null, true, -0, Number.NaN, 2 ** 53, 1.5, '', 'é', '世界', `${'a'.repeat(30)}${Date.name}`],
    empty: [{}, [], new Uint8Array(0)],
    names: { '': 1, ['__proto__']: 2, 名: 3, length: 4 },
    indices: { b: 1, 2: 2, a: 3, 4000000000: 4, '1x': 5 },
    dates: [new Date(86_400_000), new Date(Number.NaN)],
    bytes: [new Uint8Array([1, 2]), new Uint8Array(100).fill(7).slice(97), new Uint8Array(8).subarray(2, 4)],
    instance: new Point(),
    bare: { __proto__: null, a: 1 },
    symbol: { a: 1, [Symbol('s')]: 2, b: 3 },
    unlisted: Object.assign(Object.defineProperty({ a: 1 }, 'hidden', { value: 2 }), { b: 3 }),
    getter: Object.assign(Object.defineProperty({ a: 1 }, 'got', { get: () => 2, enumerable: true }), { b: 3 }),
    deleted: [altered({ a: 1, b: 2, c: 3 }, (it) => delete it.b), altered({ a: 1, b: 2 }, (it) => delete it.b)],
    frozen: Object.freeze({ a: Object.freeze([1]) }),
    holes: [altered([1, 2, 3], (it) => delete it[1]), new Array(2), Object.assign([1], { extra: 2 })],
    big: [1n, Object(1)],
    twice: [shared, shared],
    cycle: altered({}, (it) => Object.assign(it, { self: it })),
  };
}

const large = () => [
  keyed(20),
  keyed(2000),
  nested(100),
  'x'.repeat(20_000),
  Array.from({ length: 1500 }, (_, i) => ({ [`k${i}`]: i })),
];

async function check(label, copy) {
  for (const [name, value] of Object.entries(samples())) {
    const made = await copy(value);
    console.log(label, name, inspect(made, { breakLength: Infinity, compact: true }));
    if (name === 'twice') console.log(made[0] === made[1]);
    if (name === 'frozen') console.log(Object.isFrozen(made), Object.isFrozen(made.a));
  }
  for (const value of large()) console.log(label, JSON.stringify(await copy(value)) === JSON.stringify(value));
}

async function main() {
  await check('here', structuredClone);
  const worker = new Worker(__filename);
  await check('there', async (value) => {
    worker.postMessage(value);
    return (await once(worker, 'message'))[0];
  });
  await worker.terminate();
}

if (parentPort) parentPort.on('message', (value) => parentPort.postMessage(value));
else main();
