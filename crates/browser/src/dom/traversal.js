// NodeIterator and TreeWalker: https://dom.spec.whatwg.org/#traversal

const { defineAccessor, domError } = require('browser/realm/idl');
const { watchers } = require('browser/tree/mutation');
const { objectOf, recordOf } = require('browser/tree/records');
const { createSlot, defineConstants, defineInterface, refuseConstruction } = require('runtime/interface');

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];
const SHOWN = {
  ELEMENT: 1,
  ATTRIBUTE: 2,
  TEXT: 4,
  CDATA_SECTION: 8,
  PROCESSING_INSTRUCTION: 64,
  COMMENT: 128,
  DOCUMENT: 256,
  DOCUMENT_TYPE: 512,
  DOCUMENT_FRAGMENT: 1024,
  ALL: 0xffffffff,
};

class NodeFilter {
  constructor() {
    refuseConstruction();
  }
}
defineConstants(NodeFilter, { FILTER_ACCEPT: ACCEPT, FILTER_REJECT: REJECT, FILTER_SKIP: SKIP });
defineConstants(NodeFilter, Object.fromEntries(Object.entries(SHOWN).map(([name, bit]) => [`SHOW_${name}`, bit])));

const traversals = createSlot('TreeWalker');

/** The first node within `root` after `node` and all that it contains. */
function after(node, root) {
  for (let at = node; at !== null && at !== root; at = at.parent) if (at.next !== null) return at.next;
  return null;
}

const following = (node, root) => node.firstChild ?? after(node, root);

function preceding(node, root) {
  if (node === root) return null;
  let at = node.previous;
  while (at?.lastChild) at = at.lastChild;
  return at ?? node.parent;
}

class Traversal {
  isBefore = true;
  #isFiltering = false;

  constructor(root, whatToShow, filter) {
    Object.assign(this, { root, node: root, whatToShow, filter });
  }

  judge(node) {
    const { filter } = this;
    if (this.#isFiltering) throw domError('InvalidStateError', 'The filter is running already.');
    if (!(this.whatToShow & (1 << (node.type - 1)))) return SKIP;
    if (filter === null) return ACCEPT;
    this.#isFiltering = true;
    try {
      return +(typeof filter === 'function' ? filter(node.object) : filter.acceptNode(node.object));
    } finally {
      this.#isFiltering = false;
    }
  }

  moveTo(node) {
    if (node !== null) this.node = node;
    return objectOf(node);
  }

  iterate(isBackward) {
    const step = (node) => (isBackward ? preceding : following)(node, this.root);
    let node = this.isBefore === isBackward ? step(this.node) : this.node;
    while (node !== null && this.judge(node) !== ACCEPT) node = step(node);
    if (node !== null) this.isBefore = isBackward;
    return this.moveTo(node);
  }

  /** Only an iterator hears of removals. */
  removing(node) {
    if (!node.contains(this.node) || node.contains(this.root)) return;
    const next = this.isBefore ? after(node, this.root) : null;
    this.isBefore = next !== null;
    this.node = next ?? preceding(node, this.root);
  }

  /** The first accepted node among `start` and its siblings on `side`, looking into those that are skipped. */
  search(start, side, top) {
    const inward = side === 'next' ? 'firstChild' : 'lastChild';
    for (let node = start; node !== null;) {
      const verdict = this.judge(node);
      if (verdict === ACCEPT) return node;
      let next = (verdict === SKIP ? node[inward] : null) ?? node[side];
      while (next === null && node.parent !== null && node.parent !== top) {
        node = node.parent;
        next = node[side];
      }
      node = next;
    }
    return null;
  }

  sibling(side) {
    for (let node = this.node; node !== this.root && node.parent !== null; node = node.parent) {
      const found = this.search(node[side], side, node.parent);
      if (found !== null || node.parent === this.root || this.judge(node.parent) === ACCEPT) return found;
    }
    return null;
  }
}

class NodeIterator {
  constructor() {
    refuseConstruction();
  }

  get referenceNode() {
    return traversals.of(this).node.object;
  }

  get pointerBeforeReferenceNode() {
    return traversals.of(this).isBefore;
  }

  nextNode() {
    return traversals.of(this).iterate(false);
  }

  previousNode() {
    return traversals.of(this).iterate(true);
  }

  /** The standard has it do nothing. */
  detach() {}
}

class TreeWalker {
  constructor() {
    refuseConstruction();
  }

  get currentNode() {
    return traversals.of(this).node.object;
  }

  set currentNode(node) {
    traversals.of(this).node = recordOf(node);
  }

  parentNode() {
    const walk = traversals.of(this);
    for (let { node } = walk; node !== walk.root && node.parent !== null; node = node.parent) {
      if (walk.judge(node.parent) === ACCEPT) return walk.moveTo(node.parent);
    }
    return null;
  }

  firstChild() {
    const walk = traversals.of(this);
    return walk.moveTo(walk.search(walk.node.firstChild, 'next', walk.node));
  }

  lastChild() {
    const walk = traversals.of(this);
    return walk.moveTo(walk.search(walk.node.lastChild, 'previous', walk.node));
  }

  previousSibling() {
    return traversals.of(this).moveTo(traversals.of(this).sibling('previous'));
  }

  nextSibling() {
    return traversals.of(this).moveTo(traversals.of(this).sibling('next'));
  }

  nextNode() {
    const walk = traversals.of(this);
    return walk.moveTo(walk.search(following(walk.node, walk.root), 'next', walk.root));
  }

  previousNode() {
    const walk = traversals.of(this);
    for (let { node } = walk; node !== walk.root;) {
      const isClimbing = node.previous === null;
      node = node.previous ?? node.parent;
      if (node === null) break;
      let verdict = walk.judge(node);
      while (!isClimbing && verdict !== REJECT && node.lastChild !== null) {
        node = node.lastChild;
        verdict = walk.judge(node);
      }
      if (verdict === ACCEPT) return walk.moveTo(node);
    }
    return null;
  }
}

for (const Class of [NodeIterator, TreeWalker]) {
  for (const name of ['root', 'whatToShow', 'filter']) {
    defineAccessor(Class.prototype, name, function () {
      return name === 'root' ? traversals.of(this).root.object : traversals.of(this)[name];
    });
  }
  defineInterface(Class);
}

function createNodeIterator(...settings) {
  const traversal = new Traversal(...settings);
  watchers.cursors.add(new WeakRef(traversal));
  return traversals.fill(Object.create(NodeIterator.prototype), traversal);
}

const createTreeWalker = (...settings) =>
  traversals.fill(Object.create(TreeWalker.prototype), new Traversal(...settings));

module.exports = { NodeFilter, NodeIterator, TreeWalker, after, createNodeIterator, createTreeWalker, following };
