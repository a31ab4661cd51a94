// scrypt, its options and its memory limit.
const { scrypt, scryptSync } = require('node:crypto');
const { show } = require('./fixtures/show');

const derive = (options, length = 16) => scryptSync('pässword', 'salt', length, options);
show('defaults', () => derive());
show('short names', () => derive({ N: 16, r: 2, p: 3 }, 100));
show('long names', () => derive({ cost: 16, blockSize: 2, parallelization: 3 }, 5));
show('zero means default', () => derive({ N: 16, r: 0, p: 0, maxmem: 0 }));
show('empty', () => derive({ N: 16 }, 0));
show('at the limit', () => derive({ N: 16, r: 1, maxmem: 128 * 19 }));
show('over the limit', () => derive({ N: 16, r: 1, maxmem: 128 * 19 - 1 }));
show('over the default limit', () => derive({ N: 2 ** 15 }));
for (const options of [
  { N: 1 },
  { N: 3 },
  { N: 2 ** 16, r: 1 },
  { N: 2, r: 1, p: 2 ** 30 },
  { N: 16, cost: 16 },
  { r: -1 },
  { maxmem: -1 },
]) {
  show(JSON.stringify(options), () => derive(options));
}
show('password', () => scryptSync(1, 's', 8));
show('length', () => scryptSync('p', 's', -1));
show('no callback', () => scrypt('p', 's', 8));
show('checked at once', () => scrypt('p', 's', 8, { N: 3 }, () => {}));
scrypt('p', 's', 8, { N: 16 }, (error, key) => console.log(error, key));
