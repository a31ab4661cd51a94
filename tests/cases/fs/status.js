const { failure, inEachForm } = require('./fixtures/sandbox');

inEachForm(async (fs) => {
  await fs.writeFile('file', 'text');
  await fs.symlink('file', 'link');
  await fs.chmod('file', '751');
  await fs.chown('file', -1, -1);
  await fs.utimes('file', 1000.5, new Date(2_000_250));
  await fs.lutimes('link', 5, 6);
  const stats = await fs.stat('link');
  console.log(
    Object.keys(stats).join(),
    stats.isFile(),
    stats.size,
    stats.mode.toString(8),
    stats.atimeMs,
    stats.mtime,
  );
  const big = await fs.lstat('link', { bigint: true });
  console.log(Object.keys(big).join(), big.isSymbolicLink(), big.size, big.mtimeNs, big.mtime);
  console.log((await fs.statfs('.')).bsize > 0, typeof (await fs.statfs('.', { bigint: true })).blocks);
  console.log(await fs.stat('missing', { throwIfNoEntry: false }));
  console.log(await failure(fs.stat('missing')));
  console.log(await failure(fs.lstat('file/below')));
  console.log(await failure(fs.access('missing')));
  console.log(await failure(fs.chmod('file', '9')));
  console.log(await failure(fs.utimes('file', 'soon', 0)));
});
