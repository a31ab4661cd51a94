// Walks a tree with the sync and promise forms, as build tools do.
const fs = require('node:fs');
const { scaled, scratchFolder } = require('../support');
const root = scratchFolder();
for (let i = 0; i < 1000; i++) {
  fs.mkdirSync(`${root}/${i % 10}/${i % 70}`, { recursive: true });
  fs.writeFileSync(`${root}/${i % 10}/${i % 70}/${i}.txt`, `file ${i}`);
}
async function walk(folder) {
  let bytes = 0;
  for (const entry of await fs.promises.readdir(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    bytes += entry.isDirectory() ? await walk(path) : fs.statSync(path).size + fs.readFileSync(path, 'utf8').length;
  }
  return bytes;
}
(async () => {
  let bytes = 0;
  for (let i = scaled(30); i > 0; i--) bytes += await walk(root);
  console.log(bytes);
})();
