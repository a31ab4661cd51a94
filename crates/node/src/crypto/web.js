// The Web Cryptography API as node:crypto exports it.

const { crypto } = require('runtime/crypto');

module.exports = {
  getRandomValues: (array) => crypto.getRandomValues(array),
  subtle: crypto.subtle,
  webcrypto: crypto,
};
