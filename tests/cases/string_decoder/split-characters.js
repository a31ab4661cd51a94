const { StringDecoder } = require('node:string_decoder');
const attempt = require('../fixtures/attempt');

const inputs = {
  utf8: '61c3a9e282acf09f9982e28241f09f',
  utf16le: '61003dd842de3dd8',
  base64: '6162636465',
  hex: '6162',
  latin1: 'e9ff',
};
for (const [encoding, hex] of Object.entries(inputs)) {
  const bytes = Buffer.from(hex, 'hex');
  for (const size of encoding === 'utf16le' ? [2, 4] : [1, 2, 4]) {
    const decoder = new StringDecoder(encoding);
    const pieces = [];
    for (let start = 0; start < bytes.length; start += size)
      pieces.push(decoder.write(bytes.subarray(start, start + size)));
    console.log(encoding, size, JSON.stringify([...pieces, decoder.end()]));
  }
}
console.log(
  attempt(() => new StringDecoder('nope')),
  attempt(() => new StringDecoder().write(1)),
);
