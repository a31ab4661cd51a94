// Reads small files through the callback API with 64 reads in flight.
'use strict';
const N = Math.max(1, Math.round(30000 * Number(process.argv[2] || 1)));
const fs = require('node:fs');
const path = require('node:path');
const dir = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'fs-readfile-small-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
const files = Array.from({ length: 100 }, (_, i) => path.join(dir, `file-${i}`));
for (const [i, file] of files.entries()) fs.writeFileSync(file, Buffer.alloc(1024 + i * 31, i));
let started = 0,
  done = 0,
  bytes = 0,
  sum = 0;
function read() {
  fs.readFile(files[started++ % files.length], (err, data) => {
    if (err) throw err;
    bytes += data.length;
    sum += data[0] + data[data.length - 1];
    if (started < N) read();
    if (++done === N) console.log('fs-readfile-small', done, bytes, sum);
  });
}
while (started < Math.min(64, N)) read();
