// node:path. On Linux it is the POSIX flavour.

module.exports = require('node/path/posix');
