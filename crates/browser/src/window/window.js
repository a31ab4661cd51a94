// The Window class, and the elements and frames that a window shows by name and by number.

const { EventTarget } = require('browser/events/target');
const realm = require('browser/realm');
const { elementById, selectAll } = require('browser/tree/query');
const { defineInterface, refuseConstruction } = require('runtime/interface');

const frames = () => selectAll(realm.document, 'iframe').flatMap(({ state }) => state?.realm ?? []);

function named(key) {
  const { document } = realm;
  if (typeof key !== 'string' || key === '' || document === null) return undefined;
  if (/^\d+$/.test(key)) return frames()[key]?.global;
  // Every use of an undeclared global comes here, so the usual cases need no walk of the tree.
  if (native('tree').isOnlyAnId(key)) return elementById(document, key)?.object;
  const name = native('style').escape(key);
  const selector = `#${name}, :is(embed, form, iframe, img, object)[name="${name}"]`;
  const found = selectAll(document, selector);
  const frame = found.find((element) => element.name.html === 'iframe' && element.attribute('name') === key);
  if (frame?.state.realm) return frame.state.realm.global;
  return found.length > 1 ? require('browser/dom/lists').collectionOf(document, selector) : found[0]?.object;
}

class Window extends EventTarget {
  constructor() {
    super(refuseConstruction());
  }
}
defineInterface(Window, () => ({}));

const namedProperties = new Proxy(Object.create(EventTarget.prototype), {
  has: (target, key) => key in target || named(key) !== undefined,
  get: (target, key, receiver) => (key in target ? Reflect.get(target, key, receiver) : named(key)),
});
Object.setPrototypeOf(Window.prototype, namedProperties);

module.exports = { Window, frames };
