const { inspect } = require('node:util');

Error.stackTraceLimit = 0;
const show = (value, options) => console.log(inspect(value, options));
const withFrames = (error, ...names) =>
  Object.assign(error, { stack: [`${error}`, ...names.map((name) => `    at ${name}`)].join('\n') });

show(new Error('outer', { cause: new TypeError('inner') }));
show(new AggregateError([new Error('a')], 'many'));
show([new (class ParseError extends Error {})('x'), new (class Odd extends Error {})('x')]);
show(Object.assign(new RangeError('x'), { code: 'E_X' }));
show([Object.assign(new Error('x'), { stack: '' }), Object.assign(new Error('x'), { stack: { a: 1 } })]);
show({ nested: withFrames(new Error('two\nlines'), 'f (a.js:1:1)') });
show({ a: { b: { c: Object.assign(new Error('deep'), { key: 1 }) } } });

const cause = withFrames(new Error('inner'), 'x', 'a', 'b', 'c', 'd', 'e');
show(withFrames(new Error('outer', { cause }), 'y', 'a', 'b', 'c', 'd', 'e'));
show(withFrames(new Error('recursion'), 'top', ...'abababababab', 'bottom'));
const coloured = withFrames(new Error('x'), 'f (/p/node_modules/@s/pkg/i.js:1:1)', 'g (node:fs:1:1)');
console.log(JSON.stringify(inspect(coloured, { colors: true })));
