// Every hash, whole and in pieces, under each of its names.
const { createHash, getHashes, hash } = require('node:crypto');

const names = `md5 sha1 sha224 sha256 sha384 sha512 sha512-224 sha512-256 sha3-224 sha3-256 sha3-384 sha3-512
  ripemd160 blake2b512 blake2s256`.split(/\s+/);
const long = Buffer.alloc(1000, 'abcdefg');
for (const name of names) {
  const pieces = createHash(name).update(long.subarray(0, 3)).update(long.subarray(3, 700)).update(long.subarray(700));
  console.log(name, getHashes().includes(name), hash(name, ''), pieces.digest('base64'));
}
const aliases = `SHA256 sha-256 SHA2-256 RSA-SHA256 sha256WithRSAEncryption sha-1 RSA-SHA1 ssl3-md5 rmd160 SHA-512/256
  sha512-224WithRSAEncryption id-rsassa-pkcs1-v1_5-with-sha3-256 BLAKE2b-512`.split(/\s+/);
for (const alias of aliases) console.log(alias, hash(alias, 'abc').slice(0, 16));
console.log(getHashes().every((name) => createHash(name, name.startsWith('shake') ? { outputLength: 4 } : {})));
