// Node: https://dom.spec.whatwg.org/#interface-node

const { EventTarget } = require('browser/events/target');
const { textOrEmpty } = require('browser/realm/idl');
const mutation = require('browser/tree/mutation');
const { TYPE } = require('browser/tree/names');
const { REACH, objectOf, recordOf } = require('browser/tree/records');
const { defineConstants, defineInterface, refuseConstruction } = require('runtime/interface');

const tree = native('tree');

const POSITION = {
  DISCONNECTED: 1,
  PRECEDING: 2,
  FOLLOWING: 4,
  CONTAINS: 8,
  CONTAINED_BY: 16,
  IMPLEMENTATION_SPECIFIC: 32,
};
const NAMES = {
  [TYPE.text]: '#text',
  [TYPE.comment]: '#comment',
  [TYPE.document]: '#document',
  [TYPE.fragment]: '#document-fragment',
};

const tagNameOf = ({ name, document }) => (name.html !== '' && document.isHtml ? name.upper : name.qualified);
const optionalRecord = (node) => (node === null || node === undefined ? null : recordOf(node));
const setData = (node, value) => mutation.replaceData(node, 0, Number.POSITIVE_INFINITY, textOrEmpty(value ?? null));

function isShallowEqual(a, b) {
  if (a.name !== b.name || a.length !== b.length || (a.isCharacterData && a.text !== b.text)) return false;
  const names = a.attributeNames();
  const isShared = ({ number }) => tree.attribute(a.id, number) === tree.attribute(b.id, number);
  return names.length === b.attributeNames().length && names.every(isShared);
}

const descendantsOf = (node) => node.all(tree.subtree(node.id, REACH.children));

function mergeFollowingText(node) {
  for (let next = node.next; next?.type === TYPE.text; next = node.next) {
    const { length } = node;
    if (next.length > 0) mutation.replaceData(node, length, 0, next.text);
    mutation.tellCursors('merging', next, node, length);
    mutation.remove(next);
  }
}

class Node extends EventTarget {
  constructor() {
    super(refuseConstruction());
  }

  get nodeType() {
    return recordOf(this).type;
  }

  get nodeName() {
    const node = recordOf(this);
    return node.type === TYPE.element ? tagNameOf(node) : (NAMES[node.type] ?? node.attribute('name'));
  }

  get baseURI() {
    return recordOf(this).document.baseUrl;
  }

  get isConnected() {
    return recordOf(this).isConnected;
  }

  get ownerDocument() {
    const node = recordOf(this);
    return node.document === node ? null : node.document.object;
  }

  getRootNode(options = undefined) {
    let { root } = recordOf(this);
    while (options?.composed && root.host !== null) root = root.host.root;
    return root.object;
  }

  get parentNode() {
    return objectOf(recordOf(this).parent);
  }

  get parentElement() {
    return objectOf(recordOf(this).parentElement);
  }

  hasChildNodes() {
    return tree.childCount(recordOf(this).id) > 0;
  }

  get childNodes() {
    return recordOf(this).part('childNodes', require('browser/dom/lists').childList);
  }

  get firstChild() {
    return objectOf(recordOf(this).firstChild);
  }

  get lastChild() {
    return objectOf(recordOf(this).lastChild);
  }

  get previousSibling() {
    return objectOf(recordOf(this).previous);
  }

  get nextSibling() {
    return objectOf(recordOf(this).next);
  }

  get nodeValue() {
    const node = recordOf(this);
    return node.isCharacterData ? node.text : null;
  }

  set nodeValue(value) {
    if (recordOf(this).isCharacterData) setData(recordOf(this), value);
  }

  get textContent() {
    const node = recordOf(this);
    return node.type === TYPE.document || node.type === TYPE.doctype ? null : node.text;
  }

  set textContent(value) {
    const node = recordOf(this);
    if (node.isCharacterData) setData(node, value);
    else if (node.type === TYPE.element || node.type === TYPE.fragment)
      mutation.replaceWithText(textOrEmpty(value ?? null), node);
  }

  normalize() {
    for (const node of descendantsOf(recordOf(this)).slice(1)) {
      if (node.type !== TYPE.text || node.parent === null) continue;
      if (node.length === 0) mutation.remove(node);
      else mergeFollowingText(node);
    }
  }

  cloneNode(deep = false) {
    const node = recordOf(this);
    if (node.host !== null) throw mutation.refusal(node, 'NotSupportedError', 'A shadow root cannot be cloned.');
    return require('browser/tree/creation').cloneNode(node, Boolean(deep)).object;
  }

  isEqualNode(other) {
    if (optionalRecord(other) === null) return false;
    const [ours, theirs] = [this, other].map((node) => descendantsOf(recordOf(node)));
    return ours.length === theirs.length && ours.every((node, index) => isShallowEqual(node, theirs[index]));
  }

  isSameNode(other) {
    return recordOf(this) === optionalRecord(other);
  }

  compareDocumentPosition(node) {
    const [self, other] = [recordOf(this), recordOf(node)];
    if (self === other) return 0;
    const order = (isBefore) => (isBefore ? POSITION.PRECEDING : POSITION.FOLLOWING);
    if (self.root !== other.root)
      return POSITION.DISCONNECTED | POSITION.IMPLEMENTATION_SPECIFIC | order(other.root.id < self.root.id);
    return (
      order(other.precedes(self)) |
      (other.contains(self) && POSITION.CONTAINS) |
      (self.contains(other) && POSITION.CONTAINED_BY)
    );
  }

  contains(other) {
    return optionalRecord(other) !== null && recordOf(this).contains(recordOf(other));
  }

  insertBefore(node, child) {
    if (arguments.length < 2) throw new TypeError('2 arguments required');
    mutation.insertChild(recordOf(node), recordOf(this), optionalRecord(child));
    return node;
  }

  appendChild(node) {
    mutation.insertChild(recordOf(node), recordOf(this), null);
    return node;
  }

  replaceChild(node, child) {
    mutation.replaceChild(recordOf(child), recordOf(node), recordOf(this));
    return child;
  }

  removeChild(child) {
    const node = recordOf(child);
    if (node.parent !== recordOf(this))
      throw mutation.refusal(node, 'NotFoundError', 'The node to be removed is not a child of this node.');
    mutation.removeChild(node);
    return child;
  }
}
defineInterface(Node, ({ nodeName, nodeValue, outerHTML }) => outerHTML ?? nodeValue ?? nodeName);

const TYPE_NAMES = `ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION COMMENT DOCUMENT
  DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION`.split(/\s+/);
defineConstants(Node, Object.fromEntries(TYPE_NAMES.map((name, index) => [`${name}_NODE`, index + 1])));
defineConstants(
  Node,
  Object.fromEntries(Object.entries(POSITION).map(([name, bit]) => [`DOCUMENT_POSITION_${name}`, bit])),
);

module.exports = { Node, tagNameOf };
