const { inspect } = require('node:util');

let list = {};
for (let i = 0; i < 100_000; i++) list = { list };
console.log(
  inspect(list, { depth: null, compact: true, breakLength: Infinity }).includes('Inspection interrupted prematurely'),
);
