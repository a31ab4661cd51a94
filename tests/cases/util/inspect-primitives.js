const { inspect } = require('node:util');

for (const value of [undefined, null, true, -0, 1e21, Number.NaN, 10n, Symbol('s'), '']) console.log(inspect(value));
for (const text of ["it's", `'"`, '\'"`', 'a\n\t\\\x00\x7f\x9f', '\ud800 \u{1f600}', 'é']) console.log(inspect(text));
console.log(inspect('one line of some length\n'.repeat(4)));
console.log(inspect({ nested: 'one line of some length\n'.repeat(4) }));
console.log(inspect('abcdef', { maxStringLength: 5 }), inspect('abcdef', { maxStringLength: 0 }));
console.log(inspect([1234567.1234567, -1000, 123, 1e21, -1e-7, 12345n, Infinity], { numericSeparator: true }));
console.log(JSON.stringify(inspect([1, 'a', null, undefined, true, 1n, Symbol('s'), new Date(0)], { colors: true })));
