// NodeList, HTMLCollection, and the proxy that gives a live list its indices and names.

const { changes, objectOf } = require('browser/tree/records');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

const tree = native('tree');

/** A list's state has `length` and `item(index)`, and may have `named(name)` and `setItem(index, value)`. */
const lists = createSlot('NodeList');

function indexFrom(key) {
  return typeof key === 'string' && key.charCodeAt(0) <= 57 && `${key >>> 0}` === key ? key >>> 0 : -1;
}

/** Shows the items of `source` as properties of `target`. Names hide what `target` has only if `namesFirst`. */
function withItems(target, source, namesFirst = false) {
  const find = (key) => {
    const index = indexFrom(key);
    if (index !== -1) return index < source.length ? source.item(index) : undefined;
    const mayBeName = typeof key === 'string' && source.named !== undefined && (namesFirst || !(key in target));
    return mayBeName ? (source.named(key) ?? undefined) : undefined;
  };
  return new Proxy(target, {
    get: (_, key, receiver) => find(key) ?? Reflect.get(target, key, receiver),
    has: (_, key) => find(key) !== undefined || key in target,
    set(_, key, value, receiver) {
      const index = indexFrom(key);
      if (index === -1) return Reflect.set(target, key, value, receiver);
      source.setItem?.(index, value);
      return source.setItem !== undefined;
    },
    ownKeys: () => [...Array.from({ length: source.length }, (__, index) => `${index}`), ...Reflect.ownKeys(target)],
    getOwnPropertyDescriptor(_, key) {
      const own = Reflect.getOwnPropertyDescriptor(target, key);
      const value = own === undefined ? find(key) : undefined;
      return value === undefined ? own : { value, enumerable: indexFrom(key) !== -1, configurable: true };
    },
  });
}

/** Gives `Class` `length`, `item` and iteration, over the state that `createList` was given. */
function defineList(Class, isIterable = true) {
  const { prototype } = Class;
  const { entries, forEach, keys, values } = Array.prototype;
  require('browser/realm/idl').mixIn(
    {
      get length() {
        return lists.of(this).length;
      },
      item(index) {
        const source = lists.of(this);
        return index >>> 0 < source.length ? source.item(index >>> 0) : null;
      },
    },
    Class,
  );
  if (isIterable) Object.assign(prototype, { entries, forEach, keys, values });
  Object.defineProperty(prototype, Symbol.iterator, { value: values, writable: true, configurable: true });
  defineInterface(Class, (list) => Array.from(list));
}

const createList = (Class, source) => lists.fill(withItems(Object.create(Class.prototype), source), source);

/**
 * What a live list can depend on. Each gives a number that grows when that changes.
 * The narrower it is, the fewer loops over the list have it made anew at every step.
 */
const DEPENDS = {
  anything: () => changes.version,
  children: (root) => changes.parses + root.childChanges,
  elements: () => changes.parses + changes.elements,
  classes: () => changes.parses + changes.elements + changes.classes,
};

/** The nodes that `find(root)` gives by number. It is asked again only when `versionOf`, one of `DEPENDS`, says so. */
class LiveNodes {
  #version = -1;
  #numbers = null;

  constructor(root, find, versionOf = DEPENDS.anything) {
    this.root = root;
    this.find = find;
    this.versionOf = versionOf;
  }

  get numbers() {
    const version = this.versionOf(this.root);
    // Reading the id brings a parked tree back, and the numbers with it.
    if (this.root.id !== 0 && this.#version !== version) {
      this.#numbers = this.find(this.root);
      this.#version = version;
    }
    return this.#numbers;
  }

  get length() {
    return this.numbers.length;
  }

  item(index) {
    return this.root.related(this.numbers[index]).object;
  }
}

/** Answers the length and the ends without listing the rest, so that emptying a node through it takes linear time. */
class LiveChildren extends LiveNodes {
  get length() {
    return this.root.length;
  }

  item(index) {
    if (index === 0) return this.root.firstChild.object;
    return index === this.length - 1 ? this.root.lastChild.object : super.item(index);
  }
}

const isCalled = (element, name) =>
  name !== '' && (element.attribute('id') === name || element.attribute('name') === name);

class LiveElements extends LiveNodes {
  allNamed(name) {
    // Every property of a form is first looked for here, and the tree's index rules most out with no listing.
    if (tree.isOnlyAnId(name) && tree.elementById(this.root.root.id, name) === 0) return [];
    return this.root.all(this.numbers).filter((element) => isCalled(element, name));
  }

  named(name) {
    return objectOf(this.allNamed(name)[0]);
  }
}

class NodeList {
  constructor() {
    refuseConstruction();
  }
}
defineList(NodeList);

class HTMLCollection {
  constructor() {
    refuseConstruction();
  }

  namedItem(name) {
    return lists.of(this).named(`${name}`);
  }
}
defineList(HTMLCollection, false);

/** Needs no proxy, so it is as quick as an array. */
function staticList(records) {
  const list = Object.create(NodeList.prototype);
  for (let i = 0; i < records.length; i++) list[i] = records[i].object;
  return lists.fill(list, { length: records.length, item: (index) => list[index] });
}

const childList = (node) =>
  createList(NodeList, new LiveChildren(node, ({ id }) => tree.children(id, false), DEPENDS.children));
const collection = (root, find, versionOf) => createList(HTMLCollection, new LiveElements(root, find, versionOf));
const collectionOf = (root, selector, versionOf) =>
  collection(root, () => require('browser/tree/query').selectNumbers(root, selector), versionOf);
const numbersOf = (records) => records.map(({ id }) => id);

module.exports = {
  DEPENDS,
  HTMLCollection,
  LiveElements,
  LiveNodes,
  NodeList,
  childList,
  collection,
  collectionOf,
  createList,
  defineList,
  lists,
  numbersOf,
  staticList,
  withItems,
};
