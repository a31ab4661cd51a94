const fs = require('node:fs');
const os = require('node:os');

const folder = fs.mkdtempSync(`${os.tmpdir()}/cp-again-`);
fs.mkdirSync(`${folder}/from/real`, { recursive: true });
fs.symlinkSync('real', `${folder}/from/link`);

for (const text of ['first', 'second']) {
  fs.writeFileSync(`${folder}/from/real/file`, text);
  fs.cpSync(`${folder}/from`, `${folder}/to`, { recursive: true });
  console.log(fs.readFileSync(`${folder}/to/real/file`, 'utf8'), fs.lstatSync(`${folder}/to/link`).isSymbolicLink());
}

function codeOfCopy(options) {
  try {
    fs.cpSync(`${folder}/from`, `${folder}/to`, { recursive: true, ...options });
  } catch (error) {
    return error.code;
  }
}
console.log('with a filter:', codeOfCopy({ filter: () => true }));
fs.symlinkSync(`${folder}/from/real`, `${folder}/from/absolute`);
console.log('with an absolute link:', codeOfCopy(), codeOfCopy());
fs.rmSync(folder, { recursive: true });
