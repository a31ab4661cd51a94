const fs = require('node:fs');
require('./fixtures/sandbox');

(async () => {
  fs.writeFileSync('file', 'some text');
  const blob = await fs.openAsBlob('file', { type: 'text/plain' });
  console.log(blob, await blob.slice(5).text(), await new Blob(['<', blob, '>']).text());
  fs.appendFileSync('file', '!');
  console.log(await blob.text().catch((error) => error.name));
})();
