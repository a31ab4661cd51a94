const { isAscii, isUtf8, transcode } = require('node:buffer');
const attempt = require('../fixtures/attempt');

for (const to of ['ascii', 'latin1', 'utf16le']) console.log(transcode(Buffer.from('aé€'), 'utf8', to));
console.log(
  transcode(Buffer.from([0xe9]), 'latin1', 'utf8'),
  attempt(() => transcode(Buffer.from('a'), 'utf8', 'hex')),
);
console.log(
  isUtf8(Buffer.from('é')),
  isUtf8(Uint8Array.of(0xc3).buffer),
  isAscii(Buffer.from('a')),
  isAscii(Buffer.from('é')),
);
console.log(attempt(() => isUtf8('a')));
