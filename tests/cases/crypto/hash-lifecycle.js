// Copies, output lengths, and use after the digest.
const { Hash, createHash, hash } = require('node:crypto');
const { show } = require('./fixtures/show');

const first = createHash('sha256').update('a');
const second = first.copy().update('b');
const third = second.copy().update(Buffer.from('c'));
for (const hasher of [first, second, third]) console.log(hasher instanceof Hash, hasher.digest('hex'));
show('digest again', () => first.digest());
show('update after', () => first.update('x'));
show('copy after', () => first.copy());

for (const outputLength of [0, 5, 200]) {
  show(`shake128 ${outputLength}`, () => createHash('shake128', { outputLength }).update('a').digest());
}
show('shake256 copy', () => createHash('shake256', { outputLength: 2 }).update('a').copy({ outputLength: 4 }).digest());
show('shake256 in one call', () => hash('shake256', 'a', { outputLength: 4 }));
show('shake128 without a length', () => createHash('shake128').digest());
show('shake256 in one call without', () => hash('shake256', 'a'));
show('own length', () => createHash('md5', { outputLength: 16 }).digest());
show('other length', () => createHash('md5', { outputLength: 15 }));
show('other length in one call', () => hash('md5', '', { outputLength: 15 }));
show('negative length', () => createHash('shake128', { outputLength: -1 }));

show('unknown', () => createHash('sha257'));
show('unknown in one call', () => hash('sha257', ''));
show('no name', () => createHash());
show('number', () => createHash('md5').update(1));
show('ArrayBuffer', () => createHash('md5').update(new ArrayBuffer(1)));
show('number in one call', () => hash('md5', 1));
