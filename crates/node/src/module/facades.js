// ES modules that stand for something else: a built-in, a CommonJS module, or JSON.
// The engine can make up a module with a default export only, so these are generated source text.

const natives = native('module');
const { Module, hooks } = require('node/module/commonjs');
const { loadBuiltin } = require('node/module/builtins');
const { pathOf } = require('node/module/locate');

/** By each facade's name, until it runs: the function that it calls with its setter. */
const fillers = new Map();
/** Functions that bring the named exports of built-ins up to date. */
const refreshers = [];
let lastNumber = 0;

function makeFacade(source, fill) {
  const name = `node:internal/facade/${++lastNumber}`;
  if (fill !== undefined) fillers.set(name, fill);
  return native('es_modules').compile(source, name);
}

/** When it runs, `fill(set)` is called, and `set(values)` gives `names` their values. */
function exporting(names, fill) {
  const variables = names.map((_, index) => `v${index}`).join();
  const bindings = names.map((name, index) => `v${index} as ${JSON.stringify(name)}`).join();
  return makeFacade(
    `let ${variables}; export { ${bindings} }; import.meta.fill((values) => { [${variables}] = values; });`,
    fill,
  );
}

/** For each built-in that has been imported, its enumerable properties as they were then. */
const snapshots = new Map();

const snapshotOf = (builtin) =>
  new Map(Object.keys(builtin).map((name) => [name, Object.getOwnPropertyDescriptor(builtin, name)]));

/** `wanted` limits the exports, so that members which load on first use need not. */
function builtinFacade(url, wanted) {
  const builtin = loadBuiltin(url.slice('node:'.length));
  // Listing the members of `process` would load them all.
  if (!snapshots.has(builtin) && (wanted?.length !== 0 || builtin !== process))
    snapshots.set(builtin, snapshotOf(builtin));
  const isExported = (name) => name !== 'default' && snapshots.get(builtin).has(name);
  const names = [...new Set(wanted ?? snapshots.get(builtin).keys())].filter(isExported);
  const currentValue = (name) => {
    const property = snapshots.get(builtin).get(name);
    return property?.get ? builtin[name] : property?.value;
  };
  return exporting(['default', ...names], (set) => {
    const refresh = () => set([builtin, ...names.map(currentValue)]);
    refreshers.push(refresh);
    refresh();
  });
}

const PLAIN_IMPORT = /\bimport\s*(?:[\w$]+\s*,?\s*)?(?:\{([\w$\s,]*)\}\s*)?from\s*['"]([\w:/]+)['"]/g;

/**
 * A facade with just the names that `source` imports from a built-in. Undefined unless every mention of the specifier
 * is such an import: the namespace object is then out of reach, and with it any way to tell.
 */
function partialFacade(url, specifier, source) {
  const imports = [...source.matchAll(PLAIN_IMPORT)].filter((found) => found[2] === specifier);
  const mentions = source.split(`'${specifier}'`).length + source.split(`"${specifier}"`).length - 2;
  if (imports.length === 0 || imports.length !== mentions) return undefined;
  const names = imports.flatMap((found) => found[1]?.split(',') ?? []).map((item) => item.trim().split(/\s/)[0]);
  return builtinFacade(url, names);
}

/** The names that can be seen without running the module, following its re-exports. */
function addExportNames(path, source, names, seen) {
  seen.add(path);
  const [own, reexports] = natives.commonjsExports(source);
  for (const name of own) if (name.isWellFormed()) names.add(name);
  const parent = { id: path, filename: path, paths: Module._nodeModulePaths(`${path}/..`) };
  for (const request of reexports) {
    let target;
    try {
      target = Module._resolveFilename(request, parent);
    } catch {
      continue;
    }
    if (/^\/.*\.c?js$/.test(target) && !seen.has(target))
      addExportNames(target, natives.readSource(target), names, seen);
  }
}

function ownValue(object, name) {
  try {
    return Object.hasOwn(object, name) ? object[name] : undefined;
  } catch {
    return undefined;
  }
}

function runCommonJs(url, path, source) {
  if (hooks.load === undefined || Module._cache[path] !== undefined) return Module._load(path, undefined, false);
  // A hook has supplied the text, and is not to be asked again.
  const loading = Object.assign(new Module(path), { filename: path, paths: Module._nodeModulePaths(`${path}/..`) });
  if (url.startsWith('file:')) Module._cache[path] = loading;
  loading._compile(source, path, 'commonjs');
  loading.loaded = true;
  return loading.exports;
}

function commonJsFacade(url, knownSource) {
  const path = url.startsWith('file:') ? pathOf(url) : url;
  const source = knownSource ?? natives.readSource(path);
  const found = new Set();
  addExportNames(path, source, found, new Set());
  const names = [...found].filter((name) => name !== 'default' && name !== 'module.exports');
  return exporting(['default', 'module.exports', ...names], (set) => {
    const exported = runCommonJs(url, path, source);
    set([exported, exported, ...names.map((name) => ownValue(exported, name))]);
  });
}

/** `require` and `import` of one file give one object. */
function jsonFacade(url, source) {
  const path = url.startsWith('file:') && !/[?#]/.test(url) ? pathOf(url) : undefined;
  const value = Module._cache[path]?.exports ?? require('node/module/formats').parseJson(source, path ?? url);
  if (path !== undefined)
    Module._cache[path] ??= Object.assign(new Module(path), { exports: value, filename: path, loaded: true });
  return exporting(['default'], (set) => set([value]));
}

const FACADES = { __proto__: null, builtin: (url) => builtinFacade(url), commonjs: commonJsFacade, json: jsonFacade };

function facadeOf(url, format, source) {
  if (format in FACADES) return FACADES[format](url, source);
  const message = `Unknown module format: ${format} for URL ${url}`;
  throw require('runtime/errors').codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', message);
}

function fillFacadeMeta(meta, name) {
  if (fillers.has(name)) meta.fill = fillers.get(name);
  return fillers.delete(name);
}

function syncBuiltinESMExports() {
  for (const builtin of snapshots.keys()) snapshots.set(builtin, snapshotOf(builtin));
  for (const refresh of refreshers) refresh();
}

module.exports = { facadeOf, fillFacadeMeta, makeFacade, partialFacade, syncBuiltinESMExports };
