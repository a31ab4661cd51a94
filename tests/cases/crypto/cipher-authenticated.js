// AES-GCM and ChaCha20-Poly1305: output arrives with each update, and a wrong tag is refused.
const { createCipheriv, createDecipheriv, hash } = require('node:crypto');
const { show } = require('./fixtures/show');

const message = Buffer.alloc(1000, 'a message ');
const inPieces = (cipher, input) =>
  [[0, 1], [1, 20], [20, 700], [700]].map((range) => cipher.update(input.subarray(...range)));

for (const [name, keyLength, ivLength, authTagLength] of [
  ['aes-128-gcm', 16, 12],
  ['aes-192-gcm', 24, 1, 8],
  ['aes-256-gcm', 32, 16],
  ['aes-256-gcm', 32, 60, 12],
  ['chacha20-poly1305', 32, 12],
  ['chacha20-poly1305', 32, 12, 5],
]) {
  const args = [name, Buffer.alloc(keyLength, 'key'), Buffer.alloc(ivLength, 'iv'), { authTagLength }];
  const cipher = createCipheriv(...args)
    .setAAD(Buffer.from('head'))
    .setAAD('er, longer than a block');
  const pieces = inPieces(cipher, message);
  console.log(
    name,
    pieces.map((piece) => piece.length),
    cipher.final().length,
    hash('md5', Buffer.concat(pieces)),
    cipher.getAuthTag(),
  );
  for (const header of ['header, longer than a block', 'another']) {
    show(' opened', () => {
      const decipher = createDecipheriv(...args)
        .setAAD(header)
        .setAuthTag(cipher.getAuthTag());
      return Buffer.concat([...inPieces(decipher, Buffer.concat(pieces)), decipher.final()]).equals(message);
    });
  }
}

for (const name of ['aes-256-gcm', 'chacha20-poly1305']) {
  const args = [name, Buffer.alloc(32), Buffer.alloc(12)];
  const empty = createCipheriv(...args);
  show('tag too early', () => empty.getAuthTag());
  empty.final();
  const tag = empty.getAuthTag();
  show('tag as text', () =>
    createDecipheriv(...args)
      .setAuthTag(tag.toString('hex'), 'hex')
      .final(),
  );
  show('short tag', () => createDecipheriv(...args).setAuthTag(tag.subarray(0, 12)));
  show('two tags', () =>
    createDecipheriv(...args)
      .setAuthTag(tag)
      .setAuthTag(tag),
  );
  show('tag length', () => createCipheriv(...args, { authTagLength: 17 }));
  show('tag length type', () => createCipheriv(...args, { authTagLength: -1 }));
  show('empty IV', () => createCipheriv(name, args[1], ''));
}
show('no tag', () => createDecipheriv('aes-128-gcm', Buffer.alloc(16), 'iv').final());
show('late AAD', () => {
  const cipher = createCipheriv('aes-128-gcm', Buffer.alloc(16), 'iv');
  cipher.update('a');
  cipher.setAAD('b');
});
