const { types } = require('node:util');

const values = {
  arguments: (function () {
    return arguments;
  })(),
  asyncArrow: async () => {},
  asyncGenerator: async function* () {},
  boundAsync: (async () => {}).bind(null),
  boxes: Object(1n),
  buffer: new ArrayBuffer(1),
  date: new Date(),
  error: new (class extends TypeError {})(),
  forged: { [Symbol.toStringTag]: 'Map', __proto__: Map.prototype },
  generator: (function* () {})(),
  iterator: new Map().keys(),
  orphan: Object.setPrototypeOf(new Set(), null),
  primitive: 1,
  promise: Promise.resolve(),
  proxy: new Proxy(new Date(), {}),
  regexp: /a/,
  shared: new SharedArrayBuffer(1),
  typed: new Float16Array(1),
  view: new DataView(new ArrayBuffer(1)),
  weak: new WeakMap(),
};
const checks = Object.keys(types).sort();
for (const [name, value] of Object.entries(values)) console.log(name, ...checks.filter((check) => types[check](value)));
console.log(checks.length, types === require('node:util/types'));
