// Hashes and signs many short messages.
const crypto = require('node:crypto');
const { scaled } = require('../support');
let digest = '';
for (let i = scaled(100000); i > 0; i--) {
  digest = crypto
    .createHash(i & 1 ? 'sha256' : 'md5')
    .update(digest + i)
    .digest('hex');
  digest = crypto.createHmac('sha256', 'key').update(digest).digest('base64');
}
console.log(digest, crypto.randomUUID().length);
