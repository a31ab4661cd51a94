const { codeOf, failure, hideRoot, inEachForm } = require('./fixtures/sandbox');

inEachForm(async (fs) => {
  console.log(hideRoot(await fs.mkdir('a/b/c', { recursive: true })), await fs.mkdir('a/b', { recursive: true }));
  for (const name of ['a/z', 'a/B', 'a/b/é']) await fs.writeFile(name, '');
  await fs.symlink('z', 'a/link');
  console.log(
    await fs.readdir('a'),
    await fs.readdir('a/b', 'buffer'),
    (await fs.readdir('a', { recursive: true })).sort(),
  );
  const entries = await fs.readdir('a', { recursive: true, withFileTypes: true });
  console.log(
    entries.map((entry) => `${entry.parentPath} ${entry.name} ${entry.isDirectory()} ${entry.isSymbolicLink()}`).sort(),
  );
  console.log(/^made-\w{6}$/.test(await fs.mkdtemp('made-')));
  console.log(await failure(fs.mkdir('a')));
  console.log(await codeOf(fs.mkdir('a/z/y', { recursive: true })), await codeOf(fs.mkdir('a/z', { recursive: true })));
  console.log(await failure(fs.readdir('a/z')));
  console.log(await failure(fs.rmdir('a')));
  console.log(await failure(fs.rm('a')));
  console.log(await failure(fs.rm('missing')), await fs.rm('missing', { force: true }));
  await fs.mkdir('kept');
  await fs.writeFile('kept/file', '');
  await fs.symlink('../kept', 'a/out');
  await fs.rm('a', { recursive: true });
  console.log(await codeOf(fs.access('a')), await fs.readdir('kept'));
});
