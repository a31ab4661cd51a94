const assert = require('node:assert');
const report = require('./fixtures/report');

const value = 0;
report(() => assert(value > 1));
report(() => assert.ok(['é)'].includes(')')));
report(() => assert.strict.ok(value));
report(() => assert.ok.call(null, value));
report(() => assert.ok());
report(() => assert.ok(value, 'own %d', 1));
report(() => assert.ok(1));
