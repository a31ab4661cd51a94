// Hashes, HMACs and ciphers are transform streams.
const { createCipheriv, createDecipheriv, createHash, createHmac } = require('node:crypto');
const { describe } = require('./fixtures/show');

const written = createHash('sha1');
written.write('a');
written.end('62', 'hex');
console.log(written.read().toString('hex'), written.digest('hex'));

const { Readable, Transform, promises } = require('node:stream');

async function through(...streams) {
  const chunks = [];
  streams.at(-1).on('data', (chunk) => chunks.push(chunk));
  await promises.pipeline(Readable.from(['one ', 'two ', 'three and some more']), ...streams).catch((error) => {
    chunks.push(describe(error));
  });
  return chunks;
}

async function main() {
  console.log(createHash('md5') instanceof Transform, createHmac('md5', '').writable, createHash('md5').readable);
  console.log(await through(createHash('md5').setEncoding('hex')));
  console.log(await through(createHmac('md5', 'key', { encoding: 'base64' })));
  const [key, iv] = [Buffer.alloc(16, 1), Buffer.alloc(16, 2)];
  const roundTrip = await through(createCipheriv('aes-128-cbc', key, iv), createDecipheriv('aes-128-cbc', key, iv));
  console.log(roundTrip.map(String));
  console.log((await through(createDecipheriv('aes-128-cbc', key, iv))).at(-1));
}
main();
