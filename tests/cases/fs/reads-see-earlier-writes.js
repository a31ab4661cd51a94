// Answers from the kernel's caches must be as fresh as those from a pool thread.
const fs = require('node:fs');
require('./fixtures/sandbox');

(async () => {
  for (const text of ['first', '', 'a longer one']) {
    fs.writeFileSync('file', text);
    console.log(await fs.promises.readFile('file', 'utf8'), (await fs.promises.stat('file')).size);
    const handle = await fs.promises.open('file');
    const counts = [];
    for (let i = 0; i < 4; i++) counts.push((await handle.read(Buffer.alloc(5))).bytesRead);
    await handle.close();
    fs.unlinkSync('file');
    console.log(counts, await fs.promises.readFile('file').catch((error) => error.message));
  }
})();
