// Encrypts and hashes a large stream of bytes.
const crypto = require('node:crypto');
const { logText, scaled } = require('../support');
const chunk = logText(64 << 10);
const cipher = crypto.createCipheriv('aes-256-gcm', Buffer.alloc(32), Buffer.alloc(12));
const hash = crypto.createHash('sha256');
for (let i = scaled(3000); i > 0; i--) hash.update(cipher.update(chunk));
console.log(hash.update(cipher.final()).update(cipher.getAuthTag()).digest('hex'));
