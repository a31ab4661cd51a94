// HKDF and its limits.
const { createSecretKey, hkdf, hkdfSync } = require('node:crypto');
const { show } = require('./fixtures/show');

const derive = (...args) => Buffer.from(hkdfSync(...args));
for (const name of ['sha1', 'sha256', 'sha512', 'sha3-256', 'md5'])
  show(name, () => derive(name, 'kéy', 'salt', 'info', 70));
show('empty inputs', () => derive('sha256', '', '', '', 8));
show('key object', () =>
  derive('sha256', createSecretKey(Buffer.from('k')), new ArrayBuffer(2), new Uint16Array(1), 8),
);
show('longest', () => hkdfSync('sha1', 'k', '', '', 255 * 20).byteLength);
show('too long', () => derive('sha1', 'k', '', '', 255 * 20 + 1));
show('long info', () => derive('sha1', 'k', '', Buffer.alloc(1025), 8));
show('digest', () => derive('sha257', 'k', '', '', 8));
show('key', () => derive('sha1', 1, '', '', 8));
show('salt', () => derive('sha1', 'k', 1, '', 8));
show('length', () => derive('sha1', 'k', '', '', -1));
show('no callback', () => hkdf('sha1', 'k', '', '', 8));
hkdf('sha256', 'k', 's', 'i', 8, (error, key) => console.log(error, key));
