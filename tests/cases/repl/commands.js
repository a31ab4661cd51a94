const { mkdtempSync, readFileSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const converse = require('./fixtures/converse');

const folder = mkdtempSync(join(tmpdir(), 'repl-'));
process.chdir(folder);

const lines = [
  'let a = 1',
  '.save säved.js',
  '[',
  '.break',
  '.clear',
  'typeof a',
  '.load missing.js',
  '.nothing',
  '.greet you',
  '.exit',
];
converse(lines, {}, (server) => {
  server.defineCommand('greet', (name) => server.output.write(`hello ${name}\n`));
  server.on('reset', () => console.log('reset')).on('exit', () => console.log('exit'));
}).then(() => {
  console.log(readFileSync('säved.js', 'utf8'));
  rmSync(folder, { recursive: true });
});
