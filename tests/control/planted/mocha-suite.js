require('./suite')(globalThis.it);
