// Writes short lines and objects to standard output.
const { scaled } = require('../support');
for (let i = scaled(100000); i > 0; i--) {
  process.stdout.write(`line ${i}\n`);
  if (i % 4 === 0) console.log({ id: i, tags: ['a', 'b'] });
}
console.log('done');
