// What hashes take in and give out.
const { createHash, hash } = require('node:crypto');
const { show } = require('./fixtures/show');

const md5 = (...args) => createHash('md5').update(...args);
for (const encoding of [
  'hex',
  'HEX',
  'base64',
  'base64url',
  'latin1',
  'binary',
  'ucs2',
  'buffer',
  'other',
  undefined,
]) {
  show(`out ${encoding}`, () => JSON.stringify(md5('a').digest(encoding)));
}
for (const encoding of ['utf8', 'latin1', 'hex', 'base64', 'utf16le', 'buffer', 'other', undefined]) {
  show(`in ${encoding}`, () => md5('c3a9é€😀x', encoding).digest('hex'));
}
show('lone surrogate', () => md5('a\ud800').digest('hex'));
show('odd hex', () => md5('abc', 'hex').digest('hex'));
show('views', () =>
  md5(new Uint16Array([1, 2, 3]).subarray(1))
    .update(new DataView(new ArrayBuffer(4), 1))
    .digest(),
);
show('strings and bytes', () => md5('a').update('b').update(Buffer.from('c')).update('d').digest());
show('bytes are read at once', () => {
  const bytes = Buffer.from('abc');
  const hasher = md5(bytes);
  bytes.fill(0);
  return hasher.digest();
});
for (const output of ['buffer', 'base64url', { outputEncoding: 'base64' }, {}, 'other', 1]) {
  show(`one call ${JSON.stringify(output)}`, () => hash('sha1', Buffer.from('é'), output));
}
