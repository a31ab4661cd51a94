const { inspect } = require('node:util');

const show = (value, options) => console.log(inspect(value, options));
const range = (length, make) => Array.from({ length }, (_, index) => make(index));

for (const length of [6, 7, 16, 17, 40, 101, 250]) show(range(length, (i) => i * i));
show(range(30, (i) => 'abc'.repeat((i % 4) + 1)));
show(range(12, (i) => '漢字'.repeat((i % 3) + 1)));
show(range(8, (i) => ({ i })));
show({ inner: { list: range(28, (i) => i % 2 === 0) } });
show(['x'.repeat(40), ...range(8, String)]);

const record = {
  a: [1, 2, [['a fairly long string, long enough to need a line of its own', 'b']], 4],
  b: new Map([['k', 1]]),
};
for (const compact of [true, false, 1, 3, 5]) show(record, { compact, depth: 5 });
for (const breakLength of [10, 60, Infinity]) show(record, { breakLength, depth: 5 });
console.log(
  JSON.stringify(
    inspect(
      range(20, (i) => i),
      { colors: true },
    ),
  ),
);
