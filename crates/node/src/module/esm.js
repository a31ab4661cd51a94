// ES modules: the registry, and the three ways in: the entry, `import()` and `require`. Loading is synchronous.

const natives = native('es_modules');
const { markHandled } = native('introspect');
const { codedError } = require('runtime/errors');
const { builtinName } = require('node/module/builtins');
const { hooks } = require('node/module/commonjs');
const { facadeOf, fillFacadeMeta, makeFacade, partialFacade } = require('node/module/facades');
const { fileUrlOf, pathOf, readModule, resolveUrl } = require('node/module/locate');
const sources = require('node/module/sources');

/** By URL: `{ record, source, imports }`, with a source only for a real ES module. */
const registry = new Map();
let mainUrl;

function register(url, source) {
  const entry = { record: natives.compile(source, url), source, imports: new Set(), required: undefined };
  registry.set(url, entry);
  hooks.sourceLoaded?.(url, source);
  return entry;
}

function checkType(url, format, type) {
  if (format === 'json' && type === undefined) {
    throw codedError(
      TypeError,
      'ERR_IMPORT_ATTRIBUTE_MISSING',
      `Module "${url}" needs an import attribute of "type: json"`,
    );
  }
  if (format !== 'json' && type !== undefined) {
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', `Module "${url}" is not of type "${type}"`);
  }
}

function load(specifier, parentUrl, type) {
  const { url, format: knownFormat } = resolveUrl(specifier, parentUrl, type);
  if (!registry.has(url)) {
    const { format, source } = readModule(url, knownFormat, type);
    checkType(url, format, type);
    if (format === 'module') register(url, source);
    else registry.set(url, { record: facadeOf(url, format, source), format, imports: new Set() });
  }
  checkType(url, registry.get(url).format, type);
  return registry.get(url);
}

/** Code in `eval` has its caller's file name with a suffix, and code with no file stands in the working folder. */
function urlOfReferrer(referrer = '') {
  const name = referrer.replace(/ line \d+ > .*$/, '');
  if (name.startsWith('/')) return fileUrlOf(name);
  return /^[a-z]+:/.test(name) && !name.startsWith('node:') ? name : fileUrlOf(`${process.cwd()}/[eval]`);
}

exports.loadStatic = (specifier, referrer, type) => {
  const builtin = type === undefined && !hooks.resolve && !hooks.load ? builtinName(specifier) : undefined;
  const source = builtin && registry.get(referrer)?.source;
  const partial = source && partialFacade(`node:${builtin}`, specifier, source);
  if (partial) return partial;
  const entry = load(specifier, urlOfReferrer(referrer), type);
  registry.get(referrer)?.imports.add(entry);
  return entry.record;
};

async function evaluate(find) {
  // Never in the caller's own turn, so a module's body runs as a microtask.
  await undefined;
  const { record } = find();
  natives.link(record);
  await natives.evaluate(record);
  return record;
}

exports.importDynamic = (specifier, referrer, type) => {
  const importer = sources.findImporter?.(referrer);
  if (importer !== undefined) return importer(specifier, undefined, type ? { type } : {});
  const start = () => evaluate(() => load(specifier, urlOfReferrer(referrer), type)).then(natives.namespace);
  return hooks.traceImport === undefined ? start() : hooks.traceImport(start, specifier, urlOfReferrer(referrer));
};

/** A failure is an uncaught exception, and an await that nothing can settle is exit status 13. */
function supervise(url, evaluation) {
  const exit = require('node/process/exit');
  const report = () => process._rawDebug('%s', `Warning: Detected unsettled top-level await at ${url}`);
  const settle = () => {
    if (exit.reportUnsettledEntry === report) exit.reportUnsettledEntry = undefined;
  };
  exit.reportUnsettledEntry = report;
  evaluation.then(settle, (error) => {
    settle();
    require('node/process/uncaught').handle(error, 'unhandledRejection');
  });
}

/** `source` is given if the caller has it already. */
exports.runMain = (url, source) => {
  mainUrl = url;
  const find = () => registry.get(url) ?? (source === undefined ? load(url, urlOfReferrer()) : register(url, source));
  supervise(url, evaluate(find));
};

exports.runInline = (source) => {
  const url = fileUrlOf(`${process.cwd()}/[eval1]`);
  sources.inlineSources.set(url, source);
  exports.runMain(url, source);
};

exports.importThen = (specifiers, start) => {
  const importAll = async () => {
    for (const specifier of specifiers) await exports.importDynamic(specifier);
    start();
  };
  supervise(specifiers[0], importAll());
};

function waitsAtTopLevel(entry, seen = new Set()) {
  if (seen.has(entry)) return false;
  seen.add(entry);
  entry.waits ??= entry.source?.includes('await') === true && native('module').hasTopLevelAwait(entry.source);
  return entry.waits || [...entry.imports].some((imported) => waitsAtTopLevel(imported, seen));
}

function evaluateNow(entry, filename) {
  try {
    natives.link(entry.record);
    if (waitsAtTopLevel(entry)) {
      const message = `require() cannot be used on an ESM graph with top-level await. Use import() instead.\n  Requiring ${filename}`;
      throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
    }
    const evaluation = natives.evaluate(entry.record);
    markHandled(evaluation);
    natives.throwIfRejected(evaluation);
  } catch (error) {
    if (!/^module record has unexpected status: Evaluating$/.test(error?.message)) throw error;
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${filename} in a cycle.`);
  }
  return natives.namespace(entry.record);
}

/** Compiled code takes `exports.default` for the default export only if it also finds `__esModule`. */
function exportsFor(url, namespace, filename) {
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  const from = JSON.stringify(url);
  const record = makeFacade(`export * from ${from}; export { default } from ${from}; export const __esModule = true;`);
  return evaluateNow({ record, imports: [] }, filename);
}

exports.requireModule = (loading, filename, source) => {
  const url = fileUrlOf(filename);
  if (loading === process.mainModule && mainUrl === undefined) {
    delete process.mainModule;
    delete require('node/module/commonjs').Module._cache[filename];
    exports.runMain(url, source);
    return;
  }
  const entry = registry.get(url) ?? register(url, source);
  const namespace = evaluateNow(entry, filename);
  entry.required ??= exportsFor(url, namespace, filename);
  loading.exports = entry.required;
};

exports.fillMeta = (meta, url) => {
  if (fillFacadeMeta(meta, url)) return;
  if (url.startsWith('file:')) {
    const filename = pathOf(url);
    Object.assign(meta, { dirname: require('node/module/commonjs').dirname(filename), filename });
  }
  meta.main = url === mainUrl;
  meta.resolve = function resolve(specifier, parent = url) {
    try {
      return resolveUrl(`${specifier}`, `${parent}`).url;
    } catch (error) {
      // The file need not exist.
      if (error.url === undefined) throw error;
      return error.url;
    }
  };
  meta.url = url;
};
