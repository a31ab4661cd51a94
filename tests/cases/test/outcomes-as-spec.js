require('./fixtures/launch')(['outcomes.js']);
