// This nearly always works. `gyre explore` finds the order in which it does not.
const fs = require('node:fs');
const os = require('node:os');

const root = fs.mkdtempSync(`${os.tmpdir()}/uploads-`);
process.on('exit', () => fs.rmSync(root, { recursive: true }));

async function store(name) {
  const folder = `${root}/today`;
  const exists = await fs.promises.stat(folder).catch(() => false);
  if (!exists) await fs.promises.mkdir(folder);
  await fs.promises.writeFile(`${folder}/${name}`, name);
}

function upload(name) {
  store(name).catch((error) => {
    console.error(`${name} was rejected with ${error.code}`);
    process.exitCode = 1;
  });
}

upload('front.png');
setTimeout(upload, 200, 'back.png');
