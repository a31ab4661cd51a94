// Writes small new files through the callback API with 16 in flight, then reads them back.
'use strict';
const N = Math.max(1, Math.round(5000 * Number(process.argv[2] || 1)));
const fs = require('node:fs');
const path = require('node:path');
const dir = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'fs-write-small-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
const name = (i) => path.join(dir, `file-${i}`);
let started = 0,
  done = 0;
function write() {
  const i = started++;
  fs.writeFile(name(i), `record ${i}\n`.repeat(50), (err) => {
    if (err) throw err;
    if (started < N) write();
    if (++done === N) verify();
  });
}
function verify() {
  let bytes = 0,
    sum = 0;
  for (let i = 0; i < N; i++) {
    const data = fs.readFileSync(name(i));
    bytes += data.length;
    sum += data[data.length - 2];
  }
  console.log('fs-write-small', done, bytes, sum);
}
while (started < Math.min(16, N)) write();
