// Hashes a large input in one call, in pieces, and as a stream.
const crypto = require('node:crypto');
const { Readable } = require('node:stream');
const { logText, scaled } = require('../support');
const piece = logText(64 << 10);
const pieces = Array(scaled(1500)).fill(piece);
const digests = [crypto.hash('sha1', Buffer.concat(pieces.slice(0, 200)))];
for (const name of ['sha256', 'sha512', 'md5']) {
  digests.push(pieces.reduce((hash, each) => hash.update(each), crypto.createHash(name)).digest('hex'));
}
Readable.from(pieces)
  .pipe(crypto.createHash('sha256'))
  .on('data', (digest) => console.log(crypto.hash('md5', digests + digest.toString('hex'))));
