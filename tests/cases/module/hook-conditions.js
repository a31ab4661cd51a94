// A resolve hook chooses among a package's exports by the conditions that it passes on.
const fs = require('node:fs');
const { createRequire, registerHooks } = require('node:module');
const os = require('node:os');

const folder = fs.mkdtempSync(`${os.tmpdir()}/hook-conditions-`);
const files = {
  'package.json': JSON.stringify({ name: 'own', exports: { chosen: './chosen.js', default: './usual.js' } }),
  'chosen.js': 'module.exports = "chosen"',
  'usual.js': 'module.exports = "usual"',
  'importer.mjs': 'export { default } from "own"',
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(`${folder}/${name}`, text);

async function report(query) {
  const resolved = createRequire(`${folder}/`).resolve('own');
  console.log(require(resolved), (await import(`${folder}/importer.mjs?${query}`)).default);
}

async function main() {
  const hooks = registerHooks({
    resolve: (specifier, context, next) => next(specifier, { conditions: ['chosen', ...context.conditions] }),
  });
  await report('hooked');
  hooks.deregister();
  await report('plain');
  fs.rmSync(folder, { recursive: true });
}
main();
