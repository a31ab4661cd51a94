// Writes a tree of small modules, and loads it through `require` and through `import`.
const fs = require('node:fs');
const { scaled, scratchFolder } = require('../support');
const folder = scratchFolder();
const count = scaled(1000);
const childrenOf = (i) => [2 * i + 1, 2 * i + 2].filter((child) => child < count);
for (let i = 0; i < count; i++) {
  const helper = `function describe(value) { return typeof value + ${i}; }\n`;
  const required = childrenOf(i).map((child) => ` + require('./${child}').total`);
  fs.writeFileSync(`${folder}/${i}.js`, `${helper}exports.total = ${i}${required.join('')};`);
  const imports = childrenOf(i).map((child) => `import { total as t${child} } from './${child}.mjs';\n`);
  const imported = childrenOf(i).map((child) => ` + t${child}`);
  fs.writeFileSync(`${folder}/${i}.mjs`, `${imports.join('')}${helper}export const total = ${i}${imported.join('')};`);
}
import(`${folder}/0.mjs`).then(({ total }) => console.log(total, require(`${folder}/0.js`).total));
