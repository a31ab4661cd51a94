const ENCODINGS = ['utf8', 'utf16le', 'latin1', 'ascii', 'base64', 'base64url', 'hex'];
const texts = [
  '',
  'plain',
  'café',
  '日本語 🙂',
  'a\ud800b',
  'YWJj',
  'YQ==YQ==',
  'Y W\nJ*j',
  '-_+/',
  'Y',
  'c3A9zz00',
  'abc',
];
for (const text of texts) {
  console.log(
    JSON.stringify(text),
    ENCODINGS.map((name) => `${Buffer.from(text, name).toString('hex')}:${Buffer.byteLength(text, name)}`).join(' '),
  );
}
for (const hex of ['', '61', 'fbff00', 'e697', 'f09f9982', 'c0afeda080', 'efbbbf61']) {
  console.log(hex, JSON.stringify(ENCODINGS.map((name) => Buffer.from(hex, 'hex').toString(name))));
}
const long = 'grüße 世界 🙂 '.repeat(9000);
console.log(
  ['base64', 'base64url', 'hex', 'latin1'].map(
    (name) => Buffer.from(Buffer.from(long).toString(name), name).toString() === long,
  ),
);
