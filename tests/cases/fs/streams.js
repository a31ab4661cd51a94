const fs = require('node:fs');
const { once } = require('node:events');
const { pipeline } = require('node:stream/promises');
require('./fixtures/sandbox');

(async () => {
  const writer = fs.createWriteStream('file', { flush: true });
  for (const text of ['ab', 'cé', 'fgh']) writer.write(text);
  console.log(writer.pending);
  await once(writer.end(), 'close');
  await once(fs.createWriteStream('file', { flags: 'r+', start: 1 }).end('B'), 'close');
  console.log(
    writer.bytesWritten,
    await fs.createReadStream('file', { start: 1, end: 5, highWaterMark: 3, encoding: 'utf8' }).toArray(),
  );
  const large = Buffer.alloc(300_000, 'abcdefg');
  fs.writeFileSync('large', large);
  await pipeline(fs.createReadStream('large'), (await fs.promises.open('copy', 'w')).createWriteStream());
  console.log(large.equals(fs.readFileSync('copy')));
  const fd = fs.openSync('file');
  await fs.createReadStream(null, { fd, autoClose: false }).forEach(() => {});
  console.log((await once(fs.createWriteStream('/dev/full').end('a'), 'error'))[0].code);
})();
