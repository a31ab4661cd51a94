// CommonJS. Tools patch `Module`, so each step goes through its underscored members at the time of the call.

const natives = native('module');
const process = require('node/process');

const PARAMETERS = 'exports, require, module, __filename, __dirname';
const { apply } = Reflect;

/** The file that a request from a folder last gave, while that module stays cached. */
const resolved = new Map();
const parents = new WeakMap();

/** What other files of the loader plug in. */
const hooks = {
  resolve: undefined,
  load: undefined,
  sourceLoaded: undefined,
  wrap: undefined,
  traceRequire: undefined,
  traceImport: undefined,
};

const dirname = (path) => (path.includes('/') ? path.slice(0, path.lastIndexOf('/')) || '/' : '.');
const isRelative = (request) =>
  request === '.' || request === '..' || request.startsWith('./') || request.startsWith('../');
const builtinName = (id) =>
  id[0] === '.' || id[0] === '/' ? undefined : require('node/module/builtins').builtinName(id);

function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = dirname(id);
  this.exports = {};
  this.filename = null;
  this.loaded = false;
  this.children = [];
  parents.set(this, parent);
  parent?.children?.push(this);
}

Module._cache = { __proto__: null };
Module._pathCache = { __proto__: null };
Module._extensions = { __proto__: null };

Object.defineProperty(Module.prototype, 'parent', {
  get() {
    return parents.get(this);
  },
  set(parent) {
    parents.set(this, parent);
  },
});

Module._nodeModulePaths = (from) => {
  const paths = [];
  for (let folder = natives.absolute(from); folder !== '/'; folder = dirname(folder)) {
    if (!folder.endsWith('/node_modules')) paths.push(`${folder}/node_modules`);
  }
  paths.push('/node_modules');
  return paths;
};

Module._resolveLookupPaths = (request, parent) => {
  if (builtinName(request) !== undefined) return null;
  if (isRelative(request)) return parent?.id && parent.filename ? [dirname(parent.filename)] : ['.'];
  return request[0] === '/' ? [] : [...(parent?.paths ?? []), ...require('node/module/search').globalPaths()];
};

Module._findPath = (request, paths) => {
  const folders =
    request[0] === '/' ? ['/'] : (paths ?? []).map((path) => (path[0] === '/' ? path : natives.absolute(path)));
  return natives.findPath(request, folders, Object.keys(Module._extensions)) ?? false;
};

Module._resolveFilename = (request, parent, isMain, options) => {
  if (builtinName(request) !== undefined) return request;
  if (parent?.filename && request[0] !== '/' && !isRelative(request)) {
    const own = natives.resolveInScope(request, parent.filename);
    if (own !== undefined) return own[0] === '/' ? own : Module._resolveFilename(own, parent, isMain);
  }
  const paths =
    options?.paths === undefined
      ? Module._resolveLookupPaths(request, parent)
      : require('node/module/search').pathsFrom(request, options.paths);
  const filename = Module._findPath(request, paths, isMain);
  if (!filename) throw require('node/module/search').notFound(request, parent);
  return filename;
};

function resolve(request, parent, isMain, options) {
  return hooks.resolve === undefined
    ? Module._resolveFilename(request, parent, isMain, options)
    : hooks.resolve(request, parent, isMain, options);
}

function adopt(parent, child) {
  if (parent?.children && !parent.children.includes(child)) parent.children.push(child);
  return child.exports;
}

Module._load = (request, parent, isMain) => {
  const key = parent && hooks.resolve === undefined ? `${parent.path}\0${request}` : undefined;
  const known = key !== undefined && resolved.has(key) ? Module._cache[resolved.get(key)] : undefined;
  if (known !== undefined) return adopt(parent, known);

  const filename = request.startsWith('node:') && key !== undefined ? request : resolve(request, parent, isMain);
  const hasPrefix = filename.startsWith('node:');
  if (!hasPrefix && Module._cache[filename] !== undefined) return adopt(parent, Module._cache[filename]);
  if (builtinName(filename) !== undefined) return require('node/module/builtins').loadBuiltin(builtinName(filename));
  if (hasPrefix) throw require('node/module/search').unknownBuiltin(filename);

  const loading = new Module(filename, parent);
  if (isMain) {
    loading.id = '.';
    Object.defineProperty(process, 'mainModule', { value: loading, writable: true, configurable: true });
  }
  Module._cache[filename] = loading;
  if (key !== undefined) resolved.set(key, filename);
  // No `catch`, so that the report of an uncaught error still knows where it was thrown.
  let hasFailed = true;
  try {
    loading.load(filename);
    hasFailed = false;
  } finally {
    if (hasFailed) forget(filename, loading, parent);
  }
  return loading.exports;
};

function forget(filename, failed, parent) {
  delete Module._cache[filename];
  const index = parent?.children?.indexOf(failed) ?? -1;
  if (index !== -1) parent.children.splice(index, 1);
}

/** The longest extension that has a handler. */
function extensionOf(filename) {
  const name = filename.slice(filename.lastIndexOf('/') + 1);
  for (let dot = name.indexOf('.', 1); dot !== -1; dot = name.indexOf('.', dot + 1)) {
    if (Module._extensions[name.slice(dot)]) return name.slice(dot);
  }
  return '.js';
}

Module.prototype.load = function load(filename) {
  this.filename ??= filename;
  this.paths ??= Module._nodeModulePaths(dirname(filename));
  Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
};

const loadChild = (id, parent) => Module._load(id, parent, false);

Module.prototype.require = function (id) {
  if (typeof id !== 'string' || id === '') throw require('node/module/search').invalidId(id);
  return hooks.traceRequire === undefined ? Module._load(id, this, false) : hooks.traceRequire(loadChild, id, this);
};

function makeRequire(owner) {
  const { require: made } = { require: (id) => owner.require(id) };
  made.resolve = (request, options) => {
    if (typeof request !== 'string') require('runtime/validate').validateString(request, 'request');
    return resolve(request, owner, false, options);
  };
  made.resolve.paths = (request) => {
    require('runtime/validate').validateString(request, 'request');
    return Module._resolveLookupPaths(request, owner);
  };
  made.main = process.mainModule;
  made.extensions = Module._extensions;
  made.cache = Module._cache;
  return made;
}

/** `commonjs`, `module`, or undefined if only the syntax can tell; for TypeScript, with `-typescript` or just that. */
function formatOf(filename) {
  const extension = filename.slice(filename.lastIndexOf('.'));
  let kind;
  if (extension === '.mjs' || extension === '.mts') kind = 'module';
  else if (extension === '.cjs' || extension === '.cts') kind = 'commonjs';
  else if (extension === '.js' || extension === '.ts' || !filename.includes('.', filename.lastIndexOf('/'))) {
    kind = natives.packageScope(filename)?.[1];
  }
  if (extension !== '.ts' && extension !== '.mts' && extension !== '.cts') return kind;
  return kind === undefined ? 'typescript' : `${kind}-typescript`;
}

const compileBody = (source, filename) => natives.compileFunction(PARAMETERS, source, filename);

Module.prototype._compile = function _compile(content, filename, format) {
  if (format?.endsWith('typescript')) {
    const plain = require('node/module/formats').withoutTypes(content, filename, format);
    return apply(_compile, this, [plain.source, filename, plain.format]);
  }
  if (format === 'module') return require('node/module/esm').requireModule(this, filename, content);
  let body;
  try {
    body = hooks.wrap === undefined ? compileBody(content, filename) : hooks.wrap(content, filename);
  } catch (error) {
    if (format === 'commonjs' || !require('node/module/formats').isModuleSyntax(error, content, filename)) throw error;
    return require('node/module/esm').requireModule(this, filename, content);
  }
  hooks.sourceLoaded?.(filename, content);
  return body.call(this.exports, this.exports, makeRequire(this), this, filename, dirname(filename));
};

function sourceOf(filename, format) {
  return hooks.load === undefined ? { source: natives.readSource(filename), format } : hooks.load(filename, format);
}

Module._extensions['.js'] = (loading, filename) => {
  const { source, format } = sourceOf(filename, formatOf(filename));
  loading._compile(source, filename, format);
};

Module._extensions['.json'] = (loading, filename) => {
  loading.exports = require('node/module/formats').parseJson(sourceOf(filename, 'json').source, filename);
};

Module._extensions['.node'] = (loading, filename) => process.dlopen(loading, filename);

Module._preloadModules = (requests) => {
  const parent = new Module('internal/preload', null);
  parent.paths = requests.length > 0 ? Module._nodeModulePaths(process.cwd()) : [];
  for (const request of requests) parent.require(request);
};

Module.runMain = (main = process.argv[1]) => {
  Module._load(main, null, true);
};

Object.assign(exports, { Module, compileBody, dirname, formatOf, hooks, isRelative, makeRequire });

native('es_modules').setHooks(
  (specifier, referrer, type) => require('node/module/esm').loadStatic(specifier, referrer, type),
  (specifier, referrer, type) => require('node/module/esm').importDynamic(specifier, referrer, type),
  (meta, url) => require('node/module/esm').fillMeta(meta, url),
);
