const { parseEnv } = require('node:util');
const attempt = require('./fixtures/attempt');

const lines = [
  'Z=1',
  '# A=comment',
  '',
  'export B = two words # note',
  'C="a\\nb" ignored',
  "D='two",
  "lines'",
  'E=`#`',
  'F=',
  'no sign',
  'H=a#b=c',
  'Z=again',
  'G="open',
];
console.log(parseEnv(lines.join('\n')));
console.log(parseEnv(lines.join('\r\n')));
attempt(() => parseEnv(1));
