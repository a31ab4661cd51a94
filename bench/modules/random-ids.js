// Makes identifiers and tokens, by turns through the sync and callback forms.
const crypto = require('node:crypto');
const { scaled } = require('../support');
let length = 0;
(function next(left) {
  if (left === 0) return console.log(length);
  for (let i = 0; i < 20; i++) length += crypto.randomUUID().length + crypto.randomBytes(16).toString('hex').length;
  crypto.randomBytes(32, (_, bytes) => {
    length += bytes.length + Math.sign(crypto.randomInt(1, 1000));
    next(left - 1);
  });
})(scaled(15000));
