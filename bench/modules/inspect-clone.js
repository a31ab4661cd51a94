// Clones, compares and formats nested objects.
const util = require('node:util');
const { scaled } = require('../support');
let length = 0;
for (let i = scaled(20000); i > 0; i--) {
  const record = {
    id: i,
    tags: ['a', 'b'],
    owner: { name: 'x', roles: new Set([1]) },
    scores: new Map([['k', i / 2]]),
  };
  const copy = structuredClone(record);
  length += util.isDeepStrictEqual(record, copy) ? util.inspect(copy).length : 0;
}
console.log(length);
