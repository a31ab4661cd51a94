process.removeAllListeners('warning');
const punycode = require('node:punycode');
const attempt = require('../fixtures/attempt');

for (const text of ['bücher', '日本語', 'a-🙂-B', 'plain'])
  console.log(punycode.encode(text), punycode.decode(punycode.encode(text)));
console.log(
  punycode.toASCII('ü@bücher。example'),
  punycode.toUnicode('xn--bcher-kva.example'),
  attempt(() => punycode.decode('a-*')),
);
