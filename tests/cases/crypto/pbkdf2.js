// PBKDF2 over each hash, and its argument checks.
const { hash, pbkdf2, pbkdf2Sync } = require('node:crypto');
const { show } = require('./fixtures/show');

for (const name of 'sha1 sha224 sha256 sha384 sha512 sha512-224 sha512-256 md5 sha3-256 ripemd160'.split(' ')) {
  console.log(
    name,
    pbkdf2Sync('pässword', 'salt', 10, 20, name).toString('hex'),
    hash('md5', pbkdf2Sync('a', 'b', 10, 700, name)),
  );
}
show('views', () => pbkdf2Sync(new Uint16Array([1, 2]), new ArrayBuffer(3), 2, 8, 'sha256'));
show('empty', () => pbkdf2Sync('', '', 1, 0, 'sha256'));
show('password', () => pbkdf2Sync(1, 's', 1, 8, 'sha256'));
show('salt', () => pbkdf2Sync('p', null, 1, 8, 'sha256'));
show('iterations', () => pbkdf2Sync('p', 's', 0, 8, 'sha256'));
show('length', () => pbkdf2Sync('p', 's', 1, -1, 'sha256'));
show('digest', () => pbkdf2Sync('p', 's', 1, 8, 'sha257'));
show('no digest', () => pbkdf2('p', 's', 1, 8, () => {}));
show('no callback', () => pbkdf2('p', 's', 1, 8, 'sha256'));

const password = Buffer.from('password');
pbkdf2(password, 'salt', 10, 8, 'sha256', (error, key) => {
  console.log(error, key);
  pbkdf2('password', 'salt', 10, 8, 'md5', (error, key) => console.log(error, key));
});
password.fill(0);
