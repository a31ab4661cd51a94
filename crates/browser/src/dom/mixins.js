// The members that several kinds of node share.

const mutation = require('browser/tree/mutation');
const { asciiLower } = require('browser/tree/names');
const { elementById, selectAll, selectFirst, selectNumbers } = require('browser/tree/query');
const { createFragment, createText, objectOf, peekRecord, recordOf } = require('browser/tree/records');

const tree = native('tree');
const lists = () => require('browser/dom/lists');

/** Nodes and strings as one node. */
function asOneNode(values, { document }) {
  const nodes = values.map((value) => peekRecord(value) ?? createText(document, `${value}`));
  if (nodes.length === 1) return nodes[0];
  const fragment = createFragment(document);
  for (const node of nodes) {
    mutation.checkInsertion(node, fragment, null);
    mutation.insert(node, fragment, null);
  }
  return fragment;
}

function elementFrom(object, start, search) {
  const node = recordOf(object);
  const number = start(node.id);
  return objectOf(node.related(number && search(number)));
}

exports.parentNode = {
  get children() {
    return recordOf(this).part('children', (node) =>
      lists().collection(node, ({ id }) => tree.children(id, true), lists().DEPENDS.children),
    );
  },
  get firstElementChild() {
    return elementFrom(this, tree.firstChild, tree.elementAtOrAfter);
  },
  get lastElementChild() {
    return elementFrom(this, tree.lastChild, tree.elementAtOrBefore);
  },
  get childElementCount() {
    return this.children.length;
  },
  prepend(...nodes) {
    const parent = recordOf(this);
    mutation.insertChild(asOneNode(nodes, parent), parent, parent.firstChild);
  },
  append(...nodes) {
    const parent = recordOf(this);
    mutation.insertChild(asOneNode(nodes, parent), parent, null);
  },
  replaceChildren(...nodes) {
    const parent = recordOf(this);
    const node = asOneNode(nodes, parent);
    mutation.checkInsertion(node, parent, null, parent.documentElement);
    mutation.replaceAll(node, parent);
  },
  querySelector(selector) {
    return objectOf(selectFirst(recordOf(this), `${selector}`));
  },
  querySelectorAll(selector) {
    return lists().staticList(selectAll(recordOf(this), `${selector}`));
  },
};

/** The nearest sibling on `side` that is not about to be moved. */
function stableSibling(node, side, moved) {
  let sibling = node[side];
  while (sibling !== null && moved.includes(sibling.object)) sibling = sibling[side];
  return sibling;
}

exports.childNode = {
  before(...nodes) {
    const { parent } = recordOf(this);
    if (parent === null) return;
    const previous = stableSibling(recordOf(this), 'previous', nodes);
    mutation.insertChild(asOneNode(nodes, parent), parent, previous === null ? parent.firstChild : previous.next);
  },
  after(...nodes) {
    const { parent } = recordOf(this);
    const next = stableSibling(recordOf(this), 'next', nodes);
    if (parent !== null) mutation.insertChild(asOneNode(nodes, parent), parent, next);
  },
  replaceWith(...nodes) {
    const child = recordOf(this);
    const { parent } = child;
    if (parent === null) return;
    const next = stableSibling(child, 'next', nodes);
    const node = asOneNode(nodes, parent);
    if (child.parent === parent) mutation.replaceChild(child, node, parent);
    else mutation.insertChild(node, parent, next);
  },
  remove() {
    mutation.removeChild(recordOf(this));
  },
};

exports.sibling = {
  get previousElementSibling() {
    return elementFrom(this, tree.previousSibling, tree.elementAtOrBefore);
  },
  get nextElementSibling() {
    return elementFrom(this, tree.nextSibling, tree.elementAtOrAfter);
  },
  get assignedSlot() {
    const slot = mutation.watchers.slots?.assignedSlot(recordOf(this));
    return slot?.root.state.mode === 'open' ? slot.object : null;
  },
};

exports.idLookup = {
  getElementById(id) {
    return objectOf(elementById(recordOf(this), `${id}`));
  },
};

const identifier = (name) => (name === '*' ? name : native('style').escape(name));

function elementsWhere(root, local, test) {
  const find = () => (local === '' ? [] : selectNumbers(root, identifier(local)));
  return lists().collection(
    root,
    test === undefined ? find : () => find().filter((number) => test(root.related(number).name)),
    lists().DEPENDS.elements,
  );
}

exports.elementLookup = {
  getElementsByTagName(value) {
    const wanted = `${value}`;
    if (!wanted.includes(':')) return elementsWhere(recordOf(this), wanted);
    return elementsWhere(
      recordOf(this),
      '*',
      ({ html, qualified }) => qualified === (html ? asciiLower(wanted) : wanted),
    );
  },
  getElementsByTagNameNS(namespace, local) {
    return elementsWhere(
      recordOf(this),
      `${local}`,
      (name) => namespace === '*' || name.namespace === (namespace || null),
    );
  },
  getElementsByClassName(names) {
    const classes = `${names}`.match(/[^\t\n\f\r ]+/g)?.map((name) => `.${native('style').escape(name)}`);
    return lists().collectionOf(recordOf(this), classes?.join('') ?? ':not(*)', lists().DEPENDS.classes);
  },
};

/** For documents and shadow roots. */
exports.treeRoot = {
  get activeElement() {
    const root = recordOf(this);
    const { focused } = root.document;
    const seen = focused && require('browser/tree/dispatch').retarget(focused, root);
    return objectOf(seen?.root === root ? seen : root.body);
  },
  getAnimations() {
    const root = recordOf(this);
    return require('browser/style/animation').animationsWhere((target) => target.root === root);
  },
};

exports.markup = {
  get innerHTML() {
    return tree.toHtml(recordOf(this).id, false);
  },
  set innerHTML(value) {
    const node = recordOf(this);
    const parent = node.steps.contents?.(node) ?? node;
    const html = value === null ? '' : `${value}`;
    mutation.replaceAll(
      require('browser/tree/creation').parseFragment(html, node.host ?? node, parent.document),
      parent,
    );
  },
};
