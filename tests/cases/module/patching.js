// `Module` can be patched at each step, and its cache and tree are what tools expect.
const Module = require('node:module');
const project = require('./fixtures/project')({
  'a.js': 'exports.early = 1; exports.b = require("./b"); exports.late = 2;',
  'b.js': 'module.exports = { seen: Object.keys(require("./a")), parent: module.parent.filename };',
  'count.js': 'module.exports = globalThis.count = (globalThis.count ?? 0) + 1;',
  'fails.js': 'throw new RangeError("no")',
  'note.txt': 'hello',
  'marked.js': 'module.exports = "MARK"',
  'wrapped.js': 'module.exports = typeof injected',
  'hooked.js': 'module.exports = "plain"',
});
const { show, require: load } = project;

show(load('./a'), load.cache[load.resolve('./a')].children.length);
show(load('./count'), load('./count'), delete load.cache[load.resolve('./count')], load('./count'));
project.attempt('fails', () => load('./fails'));
show('kept after failing:', load.resolve('./fails') in load.cache);

Module._extensions['.txt'] = (module, file) =>
  module._compile(`module.exports = "${require('node:fs').readFileSync(file)}"`, file);
show(load('./note'));

const { _resolveFilename, _load } = Module;
Module._resolveFilename = (request, ...rest) => _resolveFilename(request === 'alias' ? './note.txt' : request, ...rest);
Module._load = (request, ...rest) => (request === 'virtual' ? 'made up' : _load(request, ...rest));
show(load('alias'), load('virtual'));

const { _compile } = Module.prototype;
Module.prototype._compile = function compile(source, file) {
  return _compile.call(this, source.replace('MARK', 'patched'), file);
};
show(load('./marked'));

const hooks = Module.registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'short' ? './hooked.js' : specifier, context),
  load: (url, context, next) => ({ ...next(url, context), source: 'module.exports = "from the hook"' }),
});
show(load('short'));
hooks.deregister();

Module.wrapper[0] += 'const injected = 1;';
show(load('./wrapped'));
show(Module.isBuiltin('node:test'), Module.isBuiltin('test'), module.constructor === Module, require.main === module);
