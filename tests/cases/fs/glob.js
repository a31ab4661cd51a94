const fs = require('node:fs');
const { hideRoot, root } = require('./fixtures/sandbox');

for (const path of ['a.js', '.rc', 'src/b.js', 'src/c.ts', 'src/lib/d.js', 'src/.cache/e.js', 'vendor/f.js']) {
  fs.mkdirSync(require('node:path').dirname(path), { recursive: true });
  fs.writeFileSync(path, '');
}
fs.symlinkSync('..', 'src/up');
const show = (label, found) => console.log(label, '->', hideRoot(found.sort().join(' ')));
for (const pattern of [
  '*',
  '**/d.js',
  '**',
  'src/**',
  '*/',
  'src/*.{js,ts}',
  './src/lib/../b.js',
  'src/up/*.js',
  '**/.*',
  'none/*',
  ['a.js', '*.js'],
])
  show(pattern, fs.globSync(pattern));
show('absolute', fs.globSync(`${root}/*.js`));
show('cwd', fs.globSync('*.js', { cwd: 'src' }));
show('exclude', fs.globSync('**/*.js', { exclude: ['src/**'] }));
show(
  'entries',
  fs.globSync('src/l*', { withFileTypes: true }).map((entry) => `${entry.name}:${entry.isDirectory()}`),
);
fs.glob('*/*.js', async (_error, found) => {
  show('callback', found);
  show('iterator', await Array.fromAsync(fs.promises.glob('*/*.js')));
});
