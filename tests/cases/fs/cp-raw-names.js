const fs = require('node:fs');
const os = require('node:os');

const folder = fs.mkdtempSync(`${os.tmpdir()}/cp-raw-`);
const raw = (path) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, 'latin1')]);
fs.mkdirSync(raw('from/\xfe'), { recursive: true });
fs.writeFileSync(raw('from/\xfe/\xff'), 'inside');
fs.writeFileSync(`${folder}/from/é`, 'text');
fs.symlinkSync(Buffer.from('\xfe/\xff', 'latin1'), raw('from/link'));

function show(to) {
  console.log(fs.readdirSync(raw(to), 'hex').sort());
  console.log(fs.readFileSync(raw(`${to}/\xfe/\xff`), 'utf8'), fs.readFileSync(raw(`${to}/link`), 'utf8'));
}

fs.cpSync(`${folder}/from`, `${folder}/sync`, { recursive: true });
show('sync');
fs.cpSync(raw('from/\xfe/\xff'), raw('\xfd'));
console.log(fs.readFileSync(raw('\xfd'), 'utf8'));
fs.cp(`${folder}/from`, `${folder}/later`, { recursive: true }, (error) => {
  console.log(error);
  show('later');
  fs.rmSync(folder, { recursive: true });
});
