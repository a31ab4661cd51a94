require('./fixtures/launch')(['hooks.js']);
