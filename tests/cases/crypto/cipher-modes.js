// AES in each plain mode, whole and in uneven pieces.
const { createCipheriv, createDecipheriv, createSecretKey, getCipherInfo, getCiphers, hash } = require('node:crypto');
const { show } = require('./fixtures/show');

const message = Buffer.alloc(100, 'a message ');
function inPieces(cipher, input) {
  const pieces = [[0, 1], [1, 16], [16, 16], [16, 48], [48, 53], [53]].map((range) =>
    cipher.update(input.subarray(...range)),
  );
  return [...pieces, cipher.final()];
}

for (const bits of [128, 192, 256]) {
  for (const mode of ['ecb', 'cbc', 'ctr', 'cfb', 'cfb8', 'cfb1', 'ofb']) {
    const args = [`aes-${bits}-${mode}`, Buffer.alloc(bits / 8, 'key'), mode === 'ecb' ? null : Buffer.alloc(16, 0xff)];
    const sealed = inPieces(createCipheriv(...args), message);
    const opened = inPieces(createDecipheriv(...args), Buffer.concat(sealed));
    const lengths = [sealed, opened].map((pieces) => pieces.map((piece) => piece.length).join());
    console.log(
      args[0],
      getCiphers().includes(args[0]),
      hash('md5', Buffer.concat(sealed)),
      ...lengths,
      message.equals(Buffer.concat(opened)),
    );
  }
}

const args = ['AES128', createSecretKey('0123456789abcdef', 'utf8'), 'fedcba9876543210'];
const cipher = createCipheriv(...args);
const text = cipher.update('a € sign split up €€€€€', 'utf8', 'base64') + cipher.final('base64');
const decipher = createDecipheriv(...args);
console.log(text, [decipher.update(text, 'base64', 'utf8'), decipher.final('utf-8')]);
show('changed encoding', () => {
  const cipher = createCipheriv(...args);
  return cipher.update('a', 'utf8', 'hex') + cipher.final('base64');
});
for (const name of [
  'aes256',
  'aes-128-ecb',
  'aes-192-cfb8',
  'aes-128-ctr',
  'aes-256-gcm',
  'chacha20-poly1305',
  419,
  'other',
]) {
  console.log(JSON.stringify(getCipherInfo(name)));
}
console.log(
  [12, 13].map((ivLength) => getCipherInfo('aes-128-gcm', { ivLength })?.ivLength),
  getCipherInfo('aes128', { keyLength: 1 }),
);
