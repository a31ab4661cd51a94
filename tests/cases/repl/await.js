require('./fixtures/converse')([
  'await 1',
  'const { a, b: [c] } = await Promise.resolve({ a: 1, b: [2] }), d = 3',
  '[a, c, d]',
  'function f() { return 4 }; class K {}; for (var i of [await 5]);',
  '[f(), K.name, i]',
  'await (6)',
  'await Promise.all([',
  '7 ])',
  'await 0; Promise.resolve(8)',
  'for await (const n of [9]) console.log(n)',
  '(async () => await 1).name',
  'await Promise.reject("refused")',
]);
