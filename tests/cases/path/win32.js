const { win32 } = require('node:path');

const paths = [
  'C:',
  'C:a',
  'c:/a//b/../c.d',
  '\\\\server\\share',
  '//server/share/a/..',
  '\\\\?\\C:\\a',
  '\\a\\',
  'a/../C:b',
  'CON:a',
];
for (const text of paths) {
  console.log(
    JSON.stringify([text, win32.normalize(text), win32.isAbsolute(text), win32.dirname(text), win32.parse(text)]),
  );
}
console.log(
  win32.join('/', '/a'),
  win32.join('//server', 'share'),
  win32.resolve('C:/a', 'D:/b', 'C:c'),
  win32.resolve('C:/a', '/b'),
);
console.log(win32.relative('C:\\A\\b', 'c:\\a\\c'), win32.relative('C:\\a', 'D:\\a'));
console.log(win32.toNamespacedPath('C:/a'), win32.toNamespacedPath('//server/share/a'));
