const { isPartialDeepStrictEqual } = require('node:util');

const whole = { kind: 'tree', items: [1, 2, 3] };
console.log(isPartialDeepStrictEqual(whole, { items: [1, 3] }), isPartialDeepStrictEqual(whole, { items: [3, 1] }));
