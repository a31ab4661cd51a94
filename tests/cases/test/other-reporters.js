const launch = require('./fixtures/launch');

for (const name of ['dot', 'junit', '../names.mjs']) launch([`--test-reporter=${name}`, 'sum.test.js'], 'project');
