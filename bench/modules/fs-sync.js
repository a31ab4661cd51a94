// Checks, reads and appends to small files through the sync forms.
const fs = require('node:fs');
const { logText, scaled, scratchFolder } = require('../support');
const folder = scratchFolder();
const files = Array.from({ length: 100 }, (_, i) => `${folder}/${i}.txt`);
for (const [i, file] of files.entries()) fs.writeFileSync(file, logText(500 + 40 * i));
let sum = 0;
for (let i = scaled(40000); i > 0; i--) {
  const file = files[i % 100];
  if (fs.existsSync(file)) sum += fs.statSync(file).size + fs.readFileSync(file, i & 1 ? 'utf8' : null).length;
  if (i % 10 === 0) fs.appendFileSync(`${folder}/log`, `${i}\n`);
}
console.log(sum);
