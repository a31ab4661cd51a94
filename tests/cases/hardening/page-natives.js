// No arguments make a native of pages panic or crash. The answer is the right one; a browser has no such natives.
// For a longer run: gyre page-natives.js SEED ROUNDS
const fs = require('node:fs');
const { reportCalls, run } = require('./fixtures/child.js');

const asModule = (name) => `{
  const module = (modules['./${name}'] = { exports: {} }), { exports } = module;
  ${fs.readFileSync(`${__dirname}/fixtures/${name}`, 'utf8')}
}`;
const page = `const process = ${JSON.stringify({ argv: process.argv })};
  const modules = {}, require = (name) => modules[name].exports;
  ${['hostile.js', 'caller.js', 'call-page-natives.js'].map(asModule).join('\n')}`;

reportCalls(run(['--expose-internals', '--browser', 'page.js'], { files: { 'page.js': page } }));
