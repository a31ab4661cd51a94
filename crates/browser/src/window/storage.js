// `localStorage` and `sessionStorage`: https://html.spec.whatwg.org/multipage/webstorage.html

const { SOURCE, queueTask, realms } = require('browser/loop');
const { areas } = require('browser/loop/origin');
const realm = require('browser/realm');
const { requireArguments } = require('browser/realm/idl');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

/** In UTF-16 units of keys and values, as in Chromium. */
const QUOTA = 5 * 1024 * 1024;

/** The name of its area. */
const storages = createSlot('Storage');

const itemsOf = (storage) => areas[storages.of(storage)].items;
const sizeOf = (key, value) => (value === null ? 0 : key.length + value.length);

function broadcast(name, key, oldValue, newValue) {
  const { url } = realm.document;
  for (const other of realms) {
    if (other === realm) continue;
    const init = { key, oldValue, newValue, url, storageArea: other.require('browser/window/storage')[name] };
    queueTask(SOURCE.dom, () =>
      other.require('browser/events/target').fire(other.global, 'storage', init, 'StorageEvent'),
    );
  }
}

/** A `value` of null removes the item. */
function change(name, key, value) {
  const area = areas[name];
  const oldValue = area.items.get(key) ?? null;
  if (value === oldValue) return;
  const size = area.size - sizeOf(key, oldValue) + sizeOf(key, value);
  if (size > QUOTA)
    throw new (require('runtime/exception').QuotaExceededError)(`Setting the value of '${key}' exceeded the quota.`);
  area.size = size;
  if (value === null || oldValue === null) area.keys = null;
  if (value === null) area.items.delete(key);
  else area.items.set(key, value);
  broadcast(name, key, oldValue, value);
}

class Storage {
  constructor() {
    refuseConstruction();
  }

  get length() {
    return itemsOf(this).size;
  }

  key(index) {
    requireArguments(arguments.length, 1);
    const area = areas[storages.of(this)];
    area.keys ??= Array.from(area.items.keys());
    return area.keys[index >>> 0] ?? null;
  }

  getItem(key) {
    return itemsOf(this).get(`${key}`) ?? null;
  }

  setItem(key, value) {
    requireArguments(arguments.length, 2);
    change(storages.of(this), `${key}`, `${value}`);
  }

  removeItem(key) {
    change(storages.of(this), `${key}`, null);
  }

  clear() {
    if (itemsOf(this).size === 0) return;
    itemsOf(this).clear();
    Object.assign(areas[storages.of(this)], { size: 0, keys: null });
    broadcast(storages.of(this), null, null, null);
  }
}
defineInterface(Storage, (storage) => ({ ...storage }));

function createStorage(name) {
  const { items } = areas[name];
  const isShown = (key) => items.has(key) && !(key in Storage.prototype);
  const proxy = new Proxy(Object.create(Storage.prototype), {
    get: (target, key, receiver) => (isShown(key) ? items.get(key) : Reflect.get(target, key, receiver)),
    has: (target, key) => items.has(key) || key in target,
    set(target, key, value) {
      if (typeof key === 'symbol') return Reflect.set(target, key, value);
      change(name, key, `${value}`);
      return true;
    },
    deleteProperty(_, key) {
      if (isShown(key)) change(name, key, null);
      return true;
    },
    ownKeys: () => Array.from(items.keys()).filter(isShown),
    getOwnPropertyDescriptor: (_, key) =>
      isShown(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
  });
  return storages.fill(proxy, name);
}

module.exports = {
  Storage,
  localStorage: createStorage('localStorage'),
  sessionStorage: createStorage('sessionStorage'),
};
