const fs = require('node:fs');
const attempt = require('../fixtures/attempt');
const { failure } = require('./fixtures/sandbox');

(async () => {
  fs.mkdirSync('tree/inner', { recursive: true });
  for (let i = 0; i < 1500; i++) fs.writeFileSync(`tree/inner/a-name-long-enough-to-need-several-batches-${i}`, '');
  const dir = await fs.promises.opendir('tree', { recursive: true });
  const parents = {};
  for await (const entry of dir) parents[entry.parentPath] = (parents[entry.parentPath] ?? 0) + 1;
  console.log(dir.path, parents, await failure(dir.close()));
  const other = fs.opendirSync('tree');
  console.log(other.readSync().isDirectory(), other.readSync());
  other.read((error, entry) => {
    console.log(error, entry);
    other.close((closeError) => console.log(closeError));
  });
  console.log(attempt(() => other.readSync()));
})();
