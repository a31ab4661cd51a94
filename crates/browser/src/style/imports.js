// `@import`: https://drafts.csswg.org/css-cascade/#at-import. A sheet is read when the rules of its importer are needed.

const { decodeText } = require('browser/net/bytes');
const { parseRules } = require('browser/style/cascade');
const { matchesMedia } = require('browser/window/viewport');
const { URL } = require('runtime/url');

const IMPORT = /^\s*@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s)]*))\s*\)?(.*)/is;
const MAY_PRECEDE = /^\s*(@(charset|import|layer)\b|$)/i;

/** What follows the address, without `layer` and `supports()`, which hold here as they do around a block. */
function mediaOf(conditions) {
  const rest = conditions.replace(/^\s*layer\b(\([^)]*\))?/i, '').trim();
  if (!/^supports\(/i.test(rest)) return rest;
  let depth = 0;
  for (const { 0: bracket, index } of rest.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth === 0) return rest.slice(index + 1);
  }
  return '';
}

function read(href, realm) {
  const resource = realm.require('browser/net/resource').readAtOnce(href);
  if (resource === undefined) {
    const { message } = require('runtime/errors').notImplemented('@import from another origin');
    require('browser/realm/errors').printProblem(`Failed to load ${href.slice(0, 200)}: ${message}`);
  }
  return resource ? decodeText(resource.bytes) : '';
}

/** The rules that the sheet `text` imports. `importers` holds the URLs that led to it, which ends a cycle. */
function importedRules(text, base, realm, importers = [base]) {
  const items = native('style').split(text);
  const end = items.findIndex(([head, block]) => block !== undefined || !MAY_PRECEDE.test(head));
  return items.slice(0, end === -1 ? items.length : end).flatMap(([head]) => {
    const [, doubleQuoted, singleQuoted, bare, conditions] = IMPORT.exec(head) ?? [];
    const address = doubleQuoted ?? singleQuoted ?? bare;
    const href = address && URL.parse(address, base)?.href;
    if (!href || importers.includes(href) || !matchesMedia(mediaOf(conditions))) return [];
    const imported = read(href, realm);
    return [...importedRules(imported, href, realm, [...importers, href]), ...parseRules(imported)];
  });
}

module.exports = { importedRules };
