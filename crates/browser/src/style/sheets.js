// `style` and `link`: where style sheets come from.

const { fire } = require('browser/events/target');
const { defineElement, each, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { noteChange } = require('browser/tree/records');

const createState = () => ({ fetched: '', url: '', cancel: null, text: null, rules: [] });

class HTMLStyleElement extends HTMLElement {}
reflect(HTMLStyleElement, each('string', 'media type'));
defineElement(HTMLStyleElement, {
  createState,
  connected(style) {
    const { SOURCE, queueTask } = require('browser/loop');
    if (style.document.isActive) queueTask(SOURCE.dom, () => fire(style.object, 'load'));
  },
});

function apply({ state }, resource) {
  state.fetched = resource === null ? '' : require('browser/net/bytes').decodeText(resource.bytes);
  // The same text at another address imports other sheets.
  if (resource !== null && resource.url !== state.url) Object.assign(state, { url: resource.url, text: null });
  noteChange();
}

function fetchSheet(link) {
  const { document, state } = link;
  const href = link.attribute('href') && document.resolveUrl(link.attribute('href'));
  state.cancel?.();
  if (!link.isLive || !href || !/\bstylesheet\b/i.test(link.attribute('rel'))) return;
  const { isIntact, loadResource, verified } = document.realm.require('browser/net/resource');
  const integrity = link.attribute('integrity');
  // Scripts are to wait for the sheets before them. For one from the folder, it is enough that it applies at once.
  const { isInFolder, readFile } = require('browser/net/folder');
  if (isInFolder(href)) {
    const file = readFile(href);
    apply(link, file !== null && isIntact(file, integrity) ? { ...file, url: href } : null);
  }
  const loaded = document.delayLoad();
  const stop = loadResource(href, link.has('crossorigin') ? 'cors' : 'no-cors', (arrived) => {
    const resource = verified(arrived, integrity);
    apply(link, resource);
    fire(link.object, resource === null ? 'error' : 'load');
    loaded();
  });
  state.cancel = () => {
    stop();
    loaded();
  };
}

class HTMLLinkElement extends HTMLElement {}
reflect(HTMLLinkElement, {
  href: 'url',
  relList: 'tokens rel',
  crossOrigin: 'nullable',
  ...each('string', 'as integrity media rel type'),
});
defineElement(HTMLLinkElement, {
  createState,
  connected: fetchSheet,
  disconnected: ({ state }) => state.cancel?.(),
  attributeChanged: (link, name) => (name === 'href' || name === 'rel') && fetchSheet(link),
});

function parseSheet(element, text) {
  const rules = require('browser/style/cascade').parseRules(text);
  if (!/@import/i.test(text)) return rules;
  const { document } = element;
  const base = element.name.html === 'link' ? element.state.url : document.baseUrl;
  return [...require('browser/style/imports').importedRules(text, base, document.realm), ...rules];
}

function sheetRules(element) {
  const { state } = element;
  if (
    state === null ||
    (element.has('media') && !require('browser/window/viewport').matchesMedia(element.attribute('media')))
  )
    return [];
  const text = element.name.html === 'link' ? state.fetched : element.text;
  if (state.text !== text) Object.assign(state, { text, rules: parseSheet(element, text) });
  return state.rules;
}

module.exports = { HTMLLinkElement, HTMLStyleElement, sheetRules };
