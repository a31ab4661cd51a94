const assert = require('node:assert');

function contains(actual, expected) {
  try {
    assert.partialDeepStrictEqual(actual, expected);
    return true;
  } catch (error) {
    return error.code;
  }
}

function ring(fields) {
  const object = { ...fields };
  object.next = object;
  return object;
}

const inner = { next: { id: 1 } };
console.log(contains({ next: Object.assign(inner, { id: 1 }), id: 1 }, inner));
console.log(contains({ next: inner, id: 2 }, inner));
const list = [[]];
console.log(contains([list], list));
console.log(contains(ring({ id: 1 }), { next: { next: { id: 1 } } }));
console.log(contains(ring({ id: 1 }), { next: { next: { id: 2 } } }));
console.log(contains(ring({ id: 1, more: 2 }), ring({ id: 1 })));
console.log(contains({ next: { next: {} } }, ring({})));
