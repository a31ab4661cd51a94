const launch = require('./fixtures/launch');

const select = (options, ...args) => launch(['--test-reporter=./names.mjs', ...options, 'selection.js', ...args]);
select([], 'only');
select(['--test-name-pattern=/^DELTA/i', '--test-name-pattern=group beta']);
select(['--test-skip-pattern=a$']);
