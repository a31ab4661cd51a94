// Derives keys with scrypt, several at a time.
const { scrypt } = require('node:crypto');
const { promisify } = require('node:util');
const { scaled } = require('../support');
const logins = Array.from({ length: scaled(16) }, (_, i) => promisify(scrypt)(`password ${i}`, 'salt', 32));
Promise.all(logins).then((keys) => console.log(keys.at(-1).toString('hex')));
