// Reads of one file that are asked for together each get bytes of their own, and never stale ones.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'repeated-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const file = path.join(folder, 'a');

const several = (count, encoding) => Array.from({ length: count }, () => fs.promises.readFile(file, encoding));
const distinct = async (reads) => [...new Set(await Promise.all(reads))];

async function main() {
  for (const size of [3, 5000, 600_000]) {
    fs.writeFileSync(file, 'a'.repeat(size));
    await fs.promises.readFile(file);
    const buffers = await Promise.all(several(20));
    buffers.forEach((buffer, index) => {
      buffer.fill(index);
    });
    console.log(
      size,
      buffers.every((buffer, index) => buffer.equals(Buffer.alloc(size, index))),
    );
  }

  fs.writeFileSync(file, 'één');
  console.log(await distinct(['utf8', 'hex', 'latin1', 'utf8'].flatMap((encoding) => several(3, encoding))));

  const earlier = several(5, 'utf8');
  fs.writeFileSync(`${file}.new`, 'twee');
  fs.renameSync(`${file}.new`, file);
  console.log(await distinct(several(5, 'utf8')));
  console.log((await distinct(earlier)).every((text) => text === 'één' || text === 'twee'));

  fs.unlinkSync(file);
  const failures = await distinct(several(5).map((read) => read.catch((error) => error)));
  console.log(failures.map(({ code, syscall }) => `${code} ${syscall}`));
}
main();
