const assert = require('node:assert');
const report = require('./fixtures/report');

const range = (length) => Array.from({ length }, (_, index) => index);
const pairs = [
  [1, 2],
  [1, '1'],
  [0, -0],
  ['abcdefgh', 'abcdefgx'],
  [[], null],
  [{}, {}],
  [{ a: 1 }, { a: 2 }],
  [() => {}, () => {}],
];
for (const [actual, expected] of pairs) report(() => assert.strictEqual(actual, expected));
for (const length of [3, 7, 8])
  report(() => assert.deepStrictEqual(['a', ...range(length), 'b'], ['c', ...range(length), 'd']));
report(() => assert.deepStrictEqual(['a', ...range(9)], range(9)));
report(() => assert.deepStrictEqual([1, 2], [1, 2, 3]));
report(() => assert.deepStrictEqual({ b: new Map([[1, 2]]), a: 1 }, { a: 1, b: new Map([[1, 3]]) }));
report(() => assert.deepStrictEqual(new Error('a'), new Error('b')));
report(() => assert.partialDeepStrictEqual({ a: 1, b: 2 }, { b: 3 }));
for (const value of [1, 'abcdefg', { a: 1 }, range(60)]) report(() => assert.notStrictEqual(value, value));
report(() => assert.notDeepStrictEqual([1], [1]));
report(() => assert.equal({ a: 1 }, 2));
report(() => assert.notEqual(1, '1'));
report(() => assert.deepEqual([1], [2]));
report(() => assert.notDeepEqual([1], [1]));
report(() => assert.notDeepEqual([1], ['1']));
report(() => assert.match('a', /b/));
report(() => assert.doesNotMatch('a', /a/));
report(() => assert.match(1, /b/));
report(() => assert.match('a', 'a'));
report(() => assert.ifError(new Error('x')));
report(() => assert.ifError(0));
report(() => assert.fail());
report(() => assert.equal(1));

const messages = [
  ['own'],
  ['%s!', 'format'],
  [(a, b) => `${a}${b}`],
  [() => 5],
  [new RangeError('thrown')],
  [5],
  [new Error('e'), 1],
];
for (const message of messages) report(() => assert.strictEqual(1, 2, ...message));
