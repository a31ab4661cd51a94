// A folder that had no package.json when a module of it was loaded is not looked at again, but a missing package is.
const fs = require('node:fs');
const { createRequire } = require('node:module');
const os = require('node:os');

const folder = fs.mkdtempSync(`${os.tmpdir()}/late-`);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const load = createRequire(`${folder}/`);

for (const name of ['first', 'second']) fs.writeFileSync(`${folder}/${name}.js`, 'console.log(typeof module);');
load('./first.js');
fs.writeFileSync(`${folder}/package.json`, '{ "type": "module" }');
load('./second.js');

setImmediate(() => {
  try {
    load('added');
  } catch (error) {
    console.log(error.code);
  }
  fs.mkdirSync(`${folder}/node_modules/added`, { recursive: true });
  fs.writeFileSync(`${folder}/node_modules/added/index.js`, 'console.log("added");');
  load('added');
});
