// `node:util/types`.

module.exports = require('runtime/types');
