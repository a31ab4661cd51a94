// Module scripts and import maps: https://html.spec.whatwg.org/multipage/webappapis.html#fetching-scripts
//
// The engine asks for a module's imports one at a time and wants each at once. When one has yet to arrive, linking
// is abandoned and tried again once it has.

const { SOURCE, guard, queueTask, runScript } = require('browser/loop');
const { decodeText } = require('browser/net/bytes');
const { loadResource, readAtOnce, verified } = require('browser/net/resource');
const realm = require('browser/realm');
const { URL } = require('runtime/url');

const natives = native('es_modules');
const { markHandled } = native('introspect');

const TYPES = { javascript: /^(text|application)\/(x-)?(java|ecma)script\b/i, json: /^[^;]*[/+]json\b/i };

/** By type and URL: `{ record }`, `{ error }`, `{ isMissing }`, or while it is on its way `{ waiting }`. */
const modules = new Map();
/** `[scope, imports]`, the most specific first; `imports` holds `[specifier, address]`, the longest first. */
const scopes = [];

/** Thrown through the engine for an import that has not arrived, or never will. */
class Unavailable {
  constructor(entry, url) {
    this.entry = entry;
    this.url = url;
  }
}

const asUrl = (specifier, base) =>
  (/^\.{0,2}\//.test(specifier) ? URL.parse(specifier, base) : URL.parse(specifier))?.href;
const longestFirst = ([a], [b]) => b.length - a.length;

function addImportMap(text, base) {
  const map = JSON.parse(text);
  if (Object(map) !== map) throw new TypeError('An import map must be a JSON object');
  const named = Object.entries(map.scopes ?? {}).map(([scope, imports]) => [URL.parse(scope, base)?.href, imports]);
  for (const [scope, imports] of [...named, ['', map.imports ?? {}]]) {
    const pairs = Object.entries(imports).map(([key, address]) => [asUrl(key, base) ?? key, asUrl(`${address}`, base)]);
    if (scope !== undefined) scopes.push([scope, pairs.sort(longestFirst)]);
  }
  scopes.sort(longestFirst);
}

const covers = (key, text) => key === text || (key.endsWith('/') && text.startsWith(key));

function resolve(specifier, referrer) {
  // An inline script's imports are relative to its document's base, and so are those of code with no file.
  const isOwn =
    referrer !== undefined &&
    URL.canParse(referrer) &&
    !referrer.includes(' line ') &&
    referrer !== realm.document?.url;
  const base = isOwn ? referrer : realm.baseUrl();
  const url = asUrl(specifier, base);
  const wanted = url ?? specifier;
  for (const [scope, imports] of scopes) {
    const [key, address] =
      (scope === '' || covers(scope, base) ? imports.find(([each]) => covers(each, wanted)) : undefined) ?? [];
    if (key === undefined) continue;
    const mapped = address && (key === wanted ? address : URL.parse(wanted.slice(key.length), address)?.href);
    if (mapped?.startsWith(address)) return mapped;
    throw new TypeError(`Failed to resolve module specifier "${specifier}". The import map blocks it.`);
  }
  if (url !== undefined) return url;
  throw new TypeError(
    `Failed to resolve module specifier "${specifier}". Relative references must start with either "/", "./", or "../".`,
  );
}

function compile(source, url, type = 'javascript') {
  try {
    if (type === 'javascript') return { record: natives.compile(source, url) };
    JSON.parse(source);
    return { record: natives.compile(`export default JSON.parse(${JSON.stringify(source)})`, url) };
  } catch (error) {
    return { error };
  }
}

function fromResource(resource, url, type) {
  if (resource !== null && TYPES[type].test(resource.type)) {
    return compile(decodeText(resource.bytes), resource.isRedirected ? resource.url : url, type);
  }
  if (resource !== null)
    require('browser/realm/errors').printProblem(`${url} is of type "${resource.type}", not a ${type} module`);
  return { isMissing: true };
}

function entryFor(url, type = 'javascript', integrity = null) {
  if (TYPES[type] === undefined) throw require('runtime/errors').notImplemented('Importing a module of this type');
  const key = `${type} ${url}`;
  if (modules.has(key)) return modules.get(key);
  const local = readAtOnce(url);
  const entry = local === undefined ? { waiting: [] } : fromResource(verified(local, integrity), url, type);
  modules.set(key, entry);
  if (local !== undefined) return entry;
  loadResource(url, 'cors', (resource) => {
    modules.set(key, fromResource(verified(resource, integrity), url, type));
    for (const retry of entry.waiting) retry();
  });
  return entry;
}

function recordOf(entry, url) {
  if ('error' in entry) throw entry.error;
  if (entry.record === undefined) throw new Unavailable(entry, url);
  return entry.record;
}

function dependency(specifier, referrer, type) {
  const url = resolve(specifier, referrer);
  return recordOf(entryFor(url, type), url);
}

/** Calls `done` in a task with `{ record }` once all is linked, with `{ error }`, or with null if a fetch failed. */
function loadGraph(findRoot, done) {
  const attempt = () => {
    let outcome;
    try {
      outcome = { record: findRoot() };
      natives.link(outcome.record);
    } catch (error) {
      if (!(error instanceof Unavailable)) outcome = { error };
      else if (error.entry.isMissing) outcome = null;
      else return error.entry.waiting.push(attempt);
    }
    return realm.isActive && done(outcome);
  };
  queueTask(SOURCE.networking, attempt);
}

const loadModule = (url, done, type, integrity = null) =>
  loadGraph(() => recordOf(entryFor(url, type, integrity), url), done);

function loadInlineModule(source, url, line, done) {
  const entry = compile('\n'.repeat(line - 1) + source, url);
  loadGraph(() => recordOf(entry, url), done);
}

function runModule({ record, error }) {
  const rethrow = (reason) => {
    throw reason;
  };
  runScript(() => {
    if (record === undefined) throw error;
    const promise = natives.evaluate(record);
    markHandled(promise);
    natives.throwIfRejected(promise);
    promise.catch((reason) => guard(() => rethrow(reason), realm));
  }, realm);
}

function importModule(specifier, referrer, type) {
  return new Promise((fulfil, reject) => {
    const url = resolve(specifier, referrer);
    const settle = (outcome) => {
      if (outcome === null) reject(new TypeError(`Failed to fetch dynamically imported module: ${url}`));
      else if (outcome.record === undefined) reject(outcome.error);
      else natives.evaluate(outcome.record).then(() => fulfil(natives.namespace(outcome.record)), reject);
    };
    loadModule(url, (outcome) => runScript(() => settle(outcome), realm), type);
  });
}

function fillMeta(meta, url) {
  meta.url = url;
  meta.resolve = (specifier) => resolve(`${specifier}`, url);
}

module.exports = { addImportMap, dependency, fillMeta, importModule, loadInlineModule, loadModule, runModule };
