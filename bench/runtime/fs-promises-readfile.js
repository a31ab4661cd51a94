// Reads small files one after another through fs.promises.
'use strict';
const N = Math.max(1, Math.round(6000 * Number(process.argv[2] || 1)));
const fs = require('node:fs');
const path = require('node:path');
const dir = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'fs-promises-readfile-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
const files = Array.from({ length: 100 }, (_, i) => path.join(dir, `file-${i}`));
for (const [i, file] of files.entries()) fs.writeFileSync(file, Buffer.alloc(1024 + i * 31, i));
(async () => {
  let bytes = 0,
    sum = 0;
  for (let i = 0; i < N; i++) {
    const data = await fs.promises.readFile(files[i % files.length]);
    bytes += data.length;
    sum += data[0] + data[data.length - 1];
  }
  console.log('fs-promises-readfile', N, bytes, sum);
})();
