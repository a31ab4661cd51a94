const { COPYFILE_EXCL } = require('node:fs').constants;
const { failure, hideRoot, inEachForm } = require('./fixtures/sandbox');

inEachForm(async (fs) => {
  await fs.writeFile('file', 'text', { mode: 0o640 });
  await fs.link('file', 'hard');
  await fs.symlink('hard', 'soft');
  await fs.copyFile('soft', 'copy');
  await fs.copyFile('file', 'hard');
  await fs.rename('copy', 'moved');
  console.log(
    await fs.readlink('soft'),
    hideRoot(await fs.realpath('soft')),
    (await fs.stat('soft')).nlink,
    await fs.readFile('file', 'utf8'),
  );
  console.log(await fs.readFile('moved', 'utf8'), (await fs.stat('moved')).mode.toString(8));
  console.log(await failure(fs.copyFile('file', 'moved', COPYFILE_EXCL)));
  console.log(await failure(fs.rename('missing', 'other')));
  console.log(await failure(fs.readlink('file')));
  console.log(await failure(fs.realpath('missing/deeper')));
  await fs.unlink('hard');
  console.log(await failure(fs.realpath('soft')));
});
