const { codeOf, failure, inEachForm } = require('./fixtures/sandbox');

inEachForm(async (fs) => {
  await fs.writeFile('naïve 日本', '\ufeffé\r\n', { mode: 0o600 });
  await fs.appendFile(Buffer.from('naïve 日本'), '6162', 'hex');
  await fs.appendFile('naïve 日本', new Uint16Array([0x6463]), { flush: true });
  console.log(
    await fs.readFile('naïve 日本'),
    JSON.stringify(await fs.readFile('naïve 日本', 'utf8')),
    (await fs.stat('naïve 日本')).mode.toString(8),
  );
  const large = Buffer.alloc(1_200_000, 'abcdefg');
  await fs.writeFile('large', large);
  console.log(large.equals(await fs.readFile(new URL(`file://${process.cwd()}/large`))));
  await fs.truncate('large', 3);
  console.log(
    await fs.readFile('large', { encoding: 'base64' }),
    await fs.readFile('large', { buffer: Buffer.alloc(8) }),
  );
  console.log(await fs.readFile('/dev/null'), (await fs.readFile('/proc/self/status', 'latin1')).startsWith('Name:'));
  console.log(await failure(fs.readFile('missing')));
  console.log(await codeOf(fs.readFile('.')));
  console.log(await failure(fs.writeFile('large', '', { flag: 'wx' })));
  console.log(await failure(fs.writeFile('/dev/full', 'a')));
  console.log(await failure(fs.writeFile('a', 1)));
  console.log(await failure(fs.readFile('a\0')));
  console.log(await failure(fs.readFile('large', 'nope')));
});
