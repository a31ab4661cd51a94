// Opens files, and reads and writes pieces of them through promises, one call after another.
const fs = require('node:fs/promises');
const { logText, scaled, scratchFolder } = require('../support');
const file = `${scratchFolder()}/data`;
(async () => {
  await fs.writeFile(file, logText(1 << 20));
  const piece = Buffer.alloc(4096);
  let sum = 0;
  for (let i = scaled(1500); i > 0; i--) {
    const handle = await fs.open(file, 'r+');
    sum += (await handle.stat()).size;
    for (let k = 0; k < 8; k++) sum += (await handle.read(piece, 0, 4096, ((i + k) % 256) * 4096)).bytesRead;
    await handle.write(piece, 0, 100, i);
    await handle.close();
  }
  console.log(sum);
})();
