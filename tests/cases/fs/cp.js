const { codeOf, hideRoot, inEachForm } = require('./fixtures/sandbox');

inEachForm(async (fs) => {
  await fs.mkdir('from/inner', { recursive: true });
  await fs.writeFile('from/inner/kept', 'new', { mode: 0o600 });
  await fs.writeFile('from/skipped', '');
  await fs.utimes('from/inner/kept', 1, 2);
  await fs.symlink('inner/kept', 'from/link');
  await fs.cp('from', 'deep/to', {
    recursive: true,
    preserveTimestamps: true,
    filter: (path) => !path.endsWith('skipped'),
  });
  const { mode, mtimeMs } = await fs.stat('deep/to/inner/kept');
  console.log(
    (await fs.readdir('deep', { recursive: true })).sort(),
    mode.toString(8),
    mtimeMs,
    hideRoot(await fs.readlink('deep/to/link')),
  );
  await fs.cp('from', 'verbatim', { recursive: true, verbatimSymlinks: true });
  console.log(await fs.readlink('verbatim/link'));
  await fs.writeFile('old', 'old');
  await fs.cp('from/inner/kept', 'old', { force: false });
  console.log(await fs.readFile('old', 'utf8'));
  for (const [from, to, options] of [
    ['from', 'other'],
    ['from', 'from/inner/self', { recursive: true }],
    ['old', 'old'],
    ['from', 'old', { recursive: true }],
    ['old', 'from'],
    ['from/skipped', 'old', { force: false, errorOnExist: true }],
    ['missing', 'other'],
  ])
    console.log(from, to, await codeOf(fs.cp(from, to, options)));
});
