// `location` and `history`: https://html.spec.whatwg.org/multipage/nav-history-apis.html
// The page moves only within its document. A frame can also load another.

const { fire } = require('browser/events/target');
const { SOURCE, queueTask, runScript } = require('browser/loop');
const realm = require('browser/realm');
const { defineAccessor, domError, notImplemented } = require('browser/realm/idl');
const { noteStateChange } = require('browser/tree/records');
const { withoutFragment } = require('runtime/fetch/idl');
const { defineInterface, refuseConstruction } = require('runtime/interface');
const { URL } = require('runtime/url');

/** As in Chromium. */
const MOST_ENTRIES = 50;

const entries = [{ url: realm.document.url, state: null }];
let position = 0;
let state = null;

const clone = (value) => (value === null ? null : require('runtime/messaging/clone').structuredClone(value));

function enter(index) {
  position = index;
  realm.document.url = entries[index].url;
  noteStateChange();
  state = clone(entries[index].state);
}

function add(entry, isReplacing) {
  if (isReplacing) entries[position] = entry;
  else entries.splice(position + 1, entries.length, entry);
  if (entries.length > MOST_ENTRIES) entries.shift();
  enter(isReplacing ? position : entries.length - 1);
}

function announceMove(oldURL) {
  const newURL = realm.document.url;
  fire(realm.global, 'popstate', { state }, 'PopStateEvent');
  if (oldURL === newURL || withoutFragment(oldURL) !== withoutFragment(newURL)) return;
  queueTask(SOURCE.dom, () => fire(realm.global, 'hashchange', { oldURL, newURL }, 'HashChangeEvent'));
}

function reportNavigation(url) {
  require('browser/realm/errors').reportException(notImplemented(`Navigating to another document (${url})`));
}

function load(url) {
  if (realm.frame === null) reportNavigation(url);
  else realm.frame.navigate(url);
}

function navigate(url, isReplacing = false) {
  const current = realm.document.url;
  if (url.startsWith('javascript:')) {
    const run = () => realm.runScript(decodeURIComponent(url.slice('javascript:'.length)), current, 1);
    queueTask(SOURCE.navigation, () => runScript(run, realm));
  } else if (url.includes('#') && withoutFragment(url) === withoutFragment(current)) {
    add({ url, state: null }, isReplacing || url === current || realm.document.readyState !== 'complete');
    announceMove(current);
  } else {
    load(url);
  }
}

function resolved(text, errorName) {
  const url = realm.document.resolveUrl(`${text}`);
  if (url === null) throw domError(errorName, `'${text}' is not a valid URL.`);
  return url;
}

class Location {
  constructor() {
    refuseConstruction();
  }

  assign(url) {
    navigate(resolved(url, 'SyntaxError'));
  }

  replace(url) {
    navigate(resolved(url, 'SyntaxError'), true);
  }

  reload() {
    load(realm.document.url);
  }

  toString() {
    return realm.document.url;
  }
}

function setPart(part, value) {
  if (part === 'href') return location.assign(value);
  const url = Object.assign(new URL(realm.document.url), {
    [part]: part === 'hash' ? `#${value}`.replace(/^##/, '#') : value,
  });
  if (part !== 'hash' || url.hash !== location.hash) navigate(url.href);
}

for (const part of 'href origin protocol host hostname port pathname search hash'.split(' ')) {
  const set = part === 'origin' ? undefined : (value) => setPart(part, value);
  defineAccessor(Location.prototype, part, () => new URL(realm.document.url)[part], set);
}
defineInterface(Location, String);

const location = Object.create(Location.prototype);

function addState(data, text, isReplacing) {
  const entry = {
    state: clone(data),
    url: text === null || text === '' ? realm.document.url : resolved(text, 'SecurityError'),
  };
  const isLocal = withoutFragment(entry.url) === withoutFragment(realm.document.url);
  if (!isLocal && (location.origin === 'null' || new URL(entry.url).origin !== location.origin)) {
    throw domError('SecurityError', `A history entry cannot have the URL '${entry.url}', of another origin.`);
  }
  add(entry, isReplacing);
}

class History {
  constructor() {
    refuseConstruction();
  }

  get length() {
    return entries.length;
  }

  get state() {
    return state;
  }

  pushState(data, _unused, url = null) {
    addState(data, url, false);
  }

  replaceState(data, _unused, url = null) {
    addState(data, url, true);
  }

  go(delta = 0) {
    const steps = delta | 0;
    if (steps === 0) return location.reload();
    const traverse = () => {
      const { url } = realm.document;
      if (entries[position + steps] === undefined) return;
      enter(position + steps);
      announceMove(url);
    };
    // A browser asks another process first, so tasks that are ready come before it.
    queueTask(SOURCE.navigation, traverse, 1);
  }

  back() {
    this.go(-1);
  }

  forward() {
    this.go(1);
  }
}
defineInterface(History);

const history = Object.assign(Object.create(History.prototype), { scrollRestoration: 'auto' });

module.exports = { History, Location, history, location, navigate, reportNavigation };
