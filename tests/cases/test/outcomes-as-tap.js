require('./fixtures/launch')(['--test-reporter=tap', 'outcomes.js']);
