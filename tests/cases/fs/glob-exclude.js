const fs = require('node:fs');
const os = require('node:os');

const cwd = fs.mkdtempSync(`${os.tmpdir()}/glob-exclude-`);
fs.mkdirSync(`${cwd}/app/vendor`, { recursive: true });
for (const file of ['app/own.js', 'app/vendor/other.js']) fs.writeFileSync(`${cwd}/${file}`, '');

for (const exclude of [(name) => name === 'vendor', (path) => path === 'app/vendor', ['**/vendor/**']]) {
  console.log(['**', '**/*.js'].map((pattern) => fs.globSync(pattern, { cwd, exclude }).sort()));
}
fs.rmSync(cwd, { recursive: true });
