// Derives 64 distinct PBKDF2-SHA256 keys at once, as a burst of logins does.
'use strict';
const N = Math.max(1, Math.round(100000 * Number(process.argv[2] || 1)));
const crypto = require('node:crypto');
const keys = [];
let left = 64;
for (let i = 0; i < 64; i++) {
  crypto.pbkdf2(`password-${i}`, `salt-${i}`, N, 32, 'sha256', (err, key) => {
    if (err) throw err;
    keys[i] = key;
    if (--left === 0)
      console.log('pbkdf2-logins', crypto.createHash('sha256').update(Buffer.concat(keys)).digest('hex'));
  });
}
