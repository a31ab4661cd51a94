const { mkdtempSync, readFileSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const launch = require('./fixtures/launch');

const folder = mkdtempSync(`${tmpdir()}/snapshots-`);
const check = (value, ...options) =>
  launch([...options, '--test-reporter=dot', 'snapshots.js', `${folder}/saved`, value]);
check('first', '--test-update-snapshots');
console.log(readFileSync(`${folder}/saved`, 'utf8'));
check('first');
check('second');
rmSync(folder, { recursive: true });
