const fs = require('node:fs');
const os = require('node:os');
const { promisify } = require('node:util');

async function main() {
  using folder = fs.mkdtempDisposableSync(`${os.tmpdir()}/mkstemp-`);
  const prefix = `${folder.path}/file-`;
  const made = [fs.mkstempSync(prefix), fs.mkstempSync(Buffer.from(prefix)), await promisify(fs.mkstemp)(prefix)];
  for (const { path, fd } of made) {
    fs.writeSync(fd, 'text');
    const mode = fs.fstatSync(fd).mode.toString(8);
    console.log(typeof path, /\/file-[a-z\d]{6}$/i.test(path), mode, fs.readFileSync(path, 'utf8'));
    fs.closeSync(fd);
  }
  const { path, handle } = await fs.promises.mkstemp(prefix, 'buffer');
  await handle.write('abc');
  console.log(Buffer.isBuffer(path), (await handle.read({ position: 0 })).bytesRead);
  await handle.close();
  console.log(fs.readdirSync(folder.path).length);
  await fs.promises.mkstemp('no-such-folder/a').catch((error) => console.log(error.code, error.syscall));
  await fs.promises.mkstemp(1).catch((error) => console.log(error.message));
}
main();
