// Writes, copies, reads and streams a large file.
const fs = require('node:fs');
const { pipeline } = require('node:stream/promises');
const { logText, scaled, scratchFolder } = require('../support');
const folder = scratchFolder();
(async () => {
  await fs.promises.writeFile(`${folder}/a`, logText(scaled(64 << 20)));
  await fs.promises.copyFile(`${folder}/a`, `${folder}/b`);
  await pipeline(fs.createReadStream(`${folder}/b`), fs.createWriteStream(`${folder}/c`));
  console.log((await fs.promises.readFile(`${folder}/c`)).length);
})();
