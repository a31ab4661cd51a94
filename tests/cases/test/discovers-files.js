const launch = require('./fixtures/launch');

launch(['--test'], 'project');
launch(['--test', 'missing.js'], 'project');
