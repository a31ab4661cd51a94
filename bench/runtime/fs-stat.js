// Stats files through the callback API with 64 calls in flight, one in sixteen for a missing file.
'use strict';
const N = Math.max(1, Math.round(100000 * Number(process.argv[2] || 1)));
const fs = require('node:fs');
const path = require('node:path');
const dir = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'fs-stat-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
const files = Array.from({ length: 100 }, (_, i) => path.join(dir, `file-${i}`));
for (const [i, file] of files.entries()) fs.writeFileSync(file, Buffer.alloc(1024 + i * 31, i));
const absent = path.join(dir, 'absent');
let started = 0,
  done = 0,
  bytes = 0,
  missing = 0;
function stat() {
  const i = started++;
  fs.stat(i % 16 === 15 ? absent : files[i % files.length], (err, stats) => {
    if (err && err.code !== 'ENOENT') throw err;
    if (err) missing++;
    else if (stats.isFile()) bytes += stats.size;
    if (started < N) stat();
    if (++done === N) console.log('fs-stat', done, bytes, missing);
  });
}
while (started < Math.min(64, N)) stat();
