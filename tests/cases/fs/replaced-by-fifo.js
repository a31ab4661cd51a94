// A file that has just been read is replaced by a FIFO, and the next read waits for its writer.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'replaced-'));
const [file, fifo] = ['file', 'fifo'].map((name) => path.join(folder, name));
execFileSync('mkfifo', [fifo]);
fs.writeFileSync(file, 'regular');
(async () => {
  for (let i = 0; i < 3; i++) console.log(await fs.promises.readFile(file, 'utf8'));
  fs.renameSync(fifo, file);
  const reading = fs.promises.readFile(file, 'utf8');
  await fs.promises.writeFile(file, 'through the fifo');
  console.log(await reading);
  fs.rmSync(folder, { recursive: true });
})();
