const path = require('node:path');

const paths = ['a.js', 'b.ts', '.a.js', 'src/a.js', 'src/lib/b.ts', 'src/.hidden/a.js', 'a1', 'src/'];
for (const glob of [
  '*.js',
  '**/*.js',
  'src/**',
  '**/.*/*',
  '*.{js,ts}',
  '[a-c].?s',
  '[!a]*',
  '!(a).*',
  '+(a|1)',
  'a{0..2}',
  'a[[:digit:]]',
  '*/',
]) {
  console.log(glob, '->', paths.filter((text) => path.matchesGlob(text, glob)).join(' '));
}
console.log(path.win32.matchesGlob('a\\b', 'a/*'));
