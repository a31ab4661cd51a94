console.table([{ a: 1, b: 'x' }, { a: [1, 2, 3, 4], c: { x: 1, y: 2, z: 3 } }, 5]);
console.table({ first: { 名前: '漢字', b: 2 }, second: { b: 3 } }, ['名前', 'missing']);
console.table([[1, 2], [3]]);
console.table(new Map([['k', { v: 1 }]]));
console.table(new Set('ab'));
console.table(new Map([[1, 2]]).keys());
console.table([]);
console.table('plain');
try {
  console.table([], 'a');
} catch (error) {
  console.log(error.code, error.message);
}
