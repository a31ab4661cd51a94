const { emitKeypressEvents } = require('node:readline');
const { PassThrough } = require('node:stream');

const input = new PassThrough();
emitKeypressEvents(input, { escapeCodeTimeout: 1 });
input.on('keypress', (text, key) => console.log(JSON.stringify([text, key])));

input.write('aZ1é😀 \t\r\n\x7f\x01\x1f');
for (const body of 'b B . [A OH [1;5C [3~ [3;2~ [15~ [[A [2$ Oa [Z [200~ [99~ \x1b[B \r'.split(' '))
  input.write(`\x1b${body}`);
for (const piece of ['\x1b', '[', 'D', '\x1b']) input.write(piece);
