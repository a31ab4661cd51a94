// Source-map support: notes which loaded files have a map, and shows their original positions in stack traces.
// A map is read when a stack first needs it.

const stack = require('runtime/errors/stack');
const { validateBoolean, validateObject } = require('runtime/validate');
const { hooks } = require('node/module/commonjs');
const { SourceMap } = require('node/module/source-map');

const COMMENT = /\/[*/]#\s+sourceMappingURL=([^\s*]+)/g;
const DEPENDENCY = /[/\\]node_modules[/\\]/;
const LINE_BREAK = /[\n\u2028\u2029]/;

let support = Object.freeze({ __proto__: null, enabled: false, nodeModules: false, generatedCode: false });

/** By file URL: a function that gives the map, or undefined if that is missing or malformed. */
const loaders = new Map();

const urls = () => require('node/url');
const toUrl = (file) => (/^[a-z][a-z\d+.-]*:/i.test(file) ? file : urls().pathToFileURL(file).href);
const toPath = (url) => (url.startsWith('file:///') ? urls().fileURLToPath(url) : url);

function readText(url) {
  if (url.protocol !== 'data:') return require('node/fs').readFileSync(url, 'utf8');
  const comma = url.pathname.indexOf(',');
  const data = decodeURIComponent(url.pathname.slice(comma + 1));
  return url.pathname.endsWith(';base64', comma) ? require('node/buffer').Buffer.from(data, 'base64').toString() : data;
}

function withAbsoluteSources(map, base) {
  if (map.sections !== undefined) {
    return {
      ...map,
      sections: map.sections.map((section) => ({ ...section, map: withAbsoluteSources(section.map, base) })),
    };
  }
  const resolve = (source) => new (urls().URL)(`${map.sourceRoot ?? ''}${source}`, base).href;
  return { ...map, sources: map.sources.map(resolve), sourceRoot: '' };
}

function readMap(fileUrl, reference, source) {
  try {
    const url = new (urls().URL)(reference, fileUrl);
    const payload = JSON.parse(readText(url).replace(/^\ufeff/, ''));
    const lineLengths = source.split(LINE_BREAK).map((line) => line.length);
    const map = new SourceMap(withAbsoluteSources(payload, url.protocol === 'data:' ? fileUrl : url), { lineLengths });
    // Decoding now keeps a malformed map from throwing later, inside a stack trace.
    map.findEntry(0, 0);
    return map;
  } catch {
    return undefined;
  }
}

function noteSource(file, source) {
  if (!support.enabled || (!support.nodeModules && DEPENDENCY.test(file))) return;
  const reference = [...source.matchAll(COMMENT)].at(-1)?.[1];
  if (reference === undefined) return;
  const url = toUrl(file);
  loaders.set(url, () => {
    const map = readMap(url, reference, source);
    loaders.set(url, () => map);
    return map;
  });
}

function findSourceMap(path) {
  return loaders.size === 0 || typeof path !== 'string' ? undefined : loaders.get(toUrl(path))?.();
}

/** Where a call site was before its file was generated, with the source as a URL; undefined when no map says. */
function originOf(site) {
  const entry = findSourceMap(site.getFileName())?.findEntry(site.getLineNumber() - 1, site.getColumnNumber() - 1);
  if (entry?.originalSource === undefined) return undefined;
  return { source: entry.originalSource, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
}

function describeSite(site) {
  const origin = support.enabled ? originOf(site) : undefined;
  if (origin === undefined) return site.toString();
  return `${site.getFunctionName() ?? '<anonymous>'} (${toPath(origin.source)}:${origin.line}:${origin.column})`;
}

function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  if (enabled && generatedCode) throw require('runtime/errors').notImplemented('Source-map support for eval');
  support = Object.freeze({ __proto__: null, enabled, nodeModules, generatedCode });
  hooks.sourceLoaded = noteSource;
  stack.describeSite = describeSite;
}

module.exports = { findSourceMap, getSourceMapsSupport: () => support, originOf, SourceMap, setSourceMapsSupport };
