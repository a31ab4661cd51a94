// HMAC over each hash, with each kind of key.
const { Hmac, createHmac, createSecretKey } = require('node:crypto');
const { inspect } = require('node:util');
const { show } = require('./fixtures/show');

for (const name of 'md5 sha1 sha224 sha256 sha384 sha512 sha512-224 sha3-256 ripemd160 blake2b512 blake2s256'.split(
  ' ',
)) {
  const long = createHmac(name, Buffer.alloc(200, 'k')).update('a').update(Buffer.from('b'));
  console.log(name, createHmac(name, 'kéy').update('dätä').digest('base64'), long.digest('base64url'));
}
for (const key of [
  '',
  'ab',
  new Uint8Array([97, 98]).buffer,
  new Uint16Array([0x6261]),
  createSecretKey('ab', 'utf8'),
]) {
  show(key.constructor.name, () => createHmac('sha1', key).update('x').digest());
}
show('key encoding', () => createHmac('sha1', '6162', { encoding: 'hex' }).update('x').digest());
show('the key is read at once', () => {
  const key = Buffer.from('ab');
  const mac = createHmac('sha1', key);
  key.fill(0);
  return mac.update('x').digest();
});

console.log(/secret/.test(inspect(createHmac('md5', 'secret').update('secret'), { depth: null, showHidden: true })));

const done = createHmac('md5', 'k');
console.log(done instanceof Hmac, done.digest('hex'), done.digest(), [done.digest('hex')]);
show('update after', () => done.update('x'));
show('unknown', () => createHmac('sha257', 'k'));
show('no name', () => createHmac(null, 'k'));
show('no key', () => createHmac('md5'));
