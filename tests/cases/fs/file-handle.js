const fs = require('node:fs/promises');
const { failure } = require('./fixtures/sandbox');

(async () => {
  const handle = await fs.open('file', 'w+');
  handle.on('close', () => console.log('close event'));
  await handle.writeFile(['one\n', Buffer.from('two\r\n')]);
  console.log(
    await handle.write('three'),
    await handle.read(Buffer.alloc(3), { position: 4 }),
    (await handle.stat()).size,
  );
  const pending = handle.read(Buffer.alloc(3), 0, 3, 0);
  await handle.close();
  console.log(await pending, handle.fd, await failure(handle.stat()));
  for await (const line of (await fs.open('file')).readLines()) console.log('line', line);
  const reader = await fs.open('file');
  for await (const chunk of reader.readableWebStream({ autoClose: true })) console.log(chunk.length);
  await fs.writeFile(
    'generated',
    (async function* () {
      yield 'a';
      yield 'b';
    })(),
  );
  await using scoped = await fs.open('generated');
  console.log(await fs.readFile(scoped, 'utf8'));
})();
