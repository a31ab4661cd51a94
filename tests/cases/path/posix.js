const path = require('node:path');
const attempt = require('../fixtures/attempt');

for (const text of [
  '',
  '.',
  '/',
  '//a',
  'a/',
  '/a/b.c.d',
  '../a/./b/../',
  '/../a',
  'a/../..',
  '.rc',
  'a/.b.',
  'é/日本.txt',
]) {
  console.log(
    JSON.stringify([
      text,
      path.normalize(text),
      path.dirname(text),
      path.basename(text),
      path.extname(text),
      path.parse(text),
    ]),
  );
}
console.log(
  path.join(),
  path.join('', 'a', '', '/b', '..', 'c/'),
  path.resolve('/a', 'b', '/c', './d/'),
  path.resolve() === process.cwd(),
);
console.log(
  path.relative('/a/b/c', '/a/d'),
  path.relative('/', '/a'),
  path.relative('/a/b', '/a/bc'),
  path.relative('/a', '/a/') === '',
);
console.log(
  path.basename('a/b.js', '.js'),
  path.basename('a/.js', '.js'),
  path.format({ root: '/', name: 'a', ext: 'b' }),
);
console.log(
  path === path.posix,
  path.win32 === require('node:path/win32'),
  path.win32.posix === require('node:path/posix'),
);
for (const call of [
  () => path.join('a', 1),
  () => path.resolve(null),
  () => path.format('a'),
  () => path.basename('a', 1),
])
  console.log(attempt(call));
