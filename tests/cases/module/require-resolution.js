// `require` finds files, folders, packages, and the targets of "exports" and "imports".
const self = 'module.exports = __filename';
const project = require('./fixtures/project')({
  'package.json': {
    name: 'app',
    exports: { './own': './a.js' },
    imports: { '#a': './a.js', '#dep': 'plain', '#p/*': './dir/*.js' },
  },
  'a.js': self,
  'a/index.js': self,
  'data.json': '\uFEFF{"n": 1}',
  'bad.json': '{',
  'dir/index.js': self,
  'node_modules/plain/package.json': { main: 'lib' },
  'node_modules/plain/lib/index.js': self,
  'node_modules/lost/package.json': { main: 'nowhere' },
  'node_modules/broken/package.json': '{',
  'node_modules/@s/p/package.json': {
    exports: {
      '.': { import: './m.mjs', node: { require: './c.js' }, default: './d.js' },
      './f/*.js': './src/*.js',
      './f/secret/*': null,
      './list': ['bad', './d.js'],
      './out': '../plain/lib/index.js',
      './gone': './gone.js',
    },
  },
  'node_modules/@s/p/c.js': self,
  'node_modules/@s/p/d.js': self,
  'node_modules/@s/p/src/x/y.js': self,
});
require('node:fs').symlinkSync('dir', `${project.root}/link`);

(async () => {
  const requests = `./a ./a/ ./link ./data ./bad.json ./none plain plain/lib/index lost broken @s/p @s/p/f/x/y.js @s/p/f/secret/z.js
    @s/p/f/../c.js @s/p/list @s/p/out @s/p/gone @s/p/c.js app/own #a #dep #p/index #none node:none`;
  for (const request of requests.split(/\s+/)) await project.attempt(request, () => project.require(request));
  await project.attempt('empty', () => project.require(''));
  await project.attempt('paths', () => project.require.resolve('./index', { paths: [`${project.root}/dir`] }));
  await project.attempt('built-in', () => [project.require.resolve('fs'), project.require.resolve.paths('node:fs')]);
})();
