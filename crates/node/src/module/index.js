// `node:module`: the `Module` of commonjs.js, with the members that loading itself does not need.

const { Module, dirname, hooks, makeRequire } = require('node/module/commonjs');
const { builtinModules, builtinName } = require('node/module/builtins');
const { exportLazily } = require('runtime/interface');
const search = require('node/module/search');

const STATUS = Object.freeze({ FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 });

function pathFrom(location, name) {
  if (typeof location === 'string' && location.startsWith('/')) return location;
  try {
    return require('node/url/file').fileURLToPath(location);
  } catch {
    const reason = 'must be a file URL object, file URL string, or absolute path string';
    throw require('runtime/errors').invalidArgValue(name, location, reason);
  }
}

function createRequire(location) {
  const path = pathFrom(location, 'filename');
  const filename = path.endsWith('/') ? `${path}noop.js` : path;
  return makeRequire(
    Object.assign(new Module(filename), { filename, paths: Module._nodeModulePaths(dirname(filename)) }),
  );
}

function findPackageJSON(specifier, base) {
  const { defaultResolve, fileUrlOf, pathOf } = require('node/module/locate');
  const parent = base === undefined ? `${process.cwd()}/` : pathFrom(base, 'base');
  const text = `${specifier}`;
  if (/^(\.{0,2}\/|\.{1,2}$|file:)/.test(text)) {
    return native('module').packageScope(pathOf(native('module').joinUrl(text, fileUrlOf(parent))))?.[0];
  }
  const name = /^(@[^/]+\/)?[^/]+/.exec(text)?.[0];
  const manifests = Module._nodeModulePaths(dirname(parent)).map((folder) => `${folder}/${name}/package.json`);
  return (
    manifests.find(native('module').isFile) ??
    native('module').packageScope(pathOf(defaultResolve(text, fileUrlOf(parent))))?.[0]
  );
}

// Modules are compiled through `wrap` only once a program has changed it or the wrapper.
function useWrapper() {
  hooks.wrap = (source, filename) => native('vm').run(native('vm').compile(Module.wrap(source), filename, 1, 1, false));
  return true;
}

const wrapping = {
  wrap: (source) => Module.wrapper[0] + source + Module.wrapper[1],
  wrapper: new Proxy(['(function (exports, require, module, __filename, __dirname) { ', '\n});'], {
    set: (target, key, value) => useWrapper() && Reflect.set(target, key, value),
  }),
};
for (const name of Object.keys(wrapping)) {
  const set = (value) => {
    wrapping[name] = value;
    useWrapper();
  };
  Object.defineProperty(Module, name, { get: () => wrapping[name], set, configurable: true });
}

Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...builtinModules]),
  constants: Object.freeze({ compileCacheStatus: STATUS }),
  createRequire,
  findPackageJSON,
  globalPaths: [...search.globalPaths()],
  isBuiltin: (id) => builtinName(id) !== undefined,
  _initPaths() {
    Module.globalPaths = [...search.readGlobalPaths()];
  },
  // Node's own way of saying that there is no cache.
  enableCompileCache: () => ({ status: STATUS.FAILED, message: 'The compile cache is not implemented in gyre yet' }),
  getCompileCacheDir: () => undefined,
  flushCompileCache() {},
  register() {
    throw require('runtime/errors').notImplemented('module.register (module.registerHooks is)');
  },
  registerHooks: (functions) => require('node/module/hooks').registerHooks(functions),
  syncBuiltinESMExports: () => require('node/module/facades').syncBuiltinESMExports(),
  stripTypeScriptTypes(code, options = {}) {
    require('runtime/validate').validateString(code, 'code');
    if ((options.mode ?? 'strip') !== 'strip')
      throw require('runtime/errors').notImplemented('Transforming TypeScript');
    const stripped = require('node/module/formats').stripTypes(code, options.sourceUrl ?? '');
    return options.sourceUrl ? `${stripped}\n\n//# sourceURL=${options.sourceUrl}` : stripped;
  },
});

exportLazily(Module, {
  'node/module/source-maps': ['SourceMap', 'findSourceMap', 'getSourceMapsSupport', 'setSourceMapsSupport'],
});

module.exports = Module;
