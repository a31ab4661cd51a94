const { format, formatWithOptions } = require('node:util');
const attempt = require('./fixtures/attempt');

const cycle = {};
cycle.self = cycle;
class Named {
  toString() {
    return 'named';
  }
}
const values = [
  1.5,
  -0,
  '0x10',
  '2px',
  '',
  10n,
  Symbol('s'),
  null,
  undefined,
  { a: { b: 1 } },
  [1, [2]],
  new Named(),
  new Date(0),
];
for (const letter of 'sdifO') console.log(values.map((value) => format(`%${letter}`, value)).join(' | '));
console.log(format('%j %j %j', { a: [1] }, cycle, undefined));
console.log(format('%o', [function f() {}]));
console.log(format('%s', { [Symbol.toPrimitive]: () => 'primitive' }));
console.log([format(), format('%%'), format('%%', 1), format('%s %s', 1), format('%x%', 1), format('%ca', 'css')]);
console.log(format(1, 'a', [1], -0, null), format('%s:%s', 'a', 'b', 'c', { d: 1 }));
console.log(formatWithOptions({ numericSeparator: true }, '%d %s', 1e6, 1000n, 1e4));
attempt(() => formatWithOptions(null));
