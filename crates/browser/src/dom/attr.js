// Attr and NamedNodeMap: attributes as objects. An Attr has no place in the tree, so it is a Node only by its prototype.

const { attributeName, namespacedAttribute } = require('browser/dom/element');
const { createList, defineList, lists } = require('browser/dom/lists');
const { Node } = require('browser/dom/node');
const { defineAccessor, domError } = require('browser/realm/idl');
const { changeAttribute } = require('browser/tree/attributes');
const { TYPE } = require('browser/tree/names');
const { objectOf } = require('browser/tree/records');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

const tree = native('tree');

/** `{ name, element, document, value }`, where `value` counts only without an element. */
const attrs = createSlot('Attr');

class Attr extends Node {}

const getValue = ({ element, name, value }) => (element === null ? value : tree.attribute(element.id, name.number));

function setValue(value) {
  const state = attrs.of(this);
  if (state.element === null) state.value = `${value}`;
  else changeAttribute(state.element, state.name, `${value}`);
}

const FIELDS = {
  nodeType: () => TYPE.attribute,
  name: ({ name }) => name.qualified,
  nodeName: ({ name }) => name.qualified,
  localName: ({ name }) => name.local,
  prefix: ({ name }) => name.prefix,
  namespaceURI: ({ name }) => name.namespace,
  ownerElement: ({ element }) => objectOf(element),
  ownerDocument: ({ element, document }) => (element?.document ?? document).object,
  parentNode: () => null,
  specified: () => true,
  value: getValue,
  nodeValue: getValue,
  textContent: getValue,
};
for (const [field, read] of Object.entries(FIELDS)) {
  const get = function () {
    return read(attrs.of(this));
  };
  defineAccessor(Attr.prototype, field, get, read === getValue ? setValue : undefined);
}
defineInterface(Attr);

const createAttr = (name, document, element = null) =>
  attrs.fill(Object.create(Attr.prototype), { name, element, document, value: '' });

class Attributes {
  byName = new Map();

  constructor(element) {
    this.element = element;
    this.map = createList(NamedNodeMap, this);
  }

  get length() {
    return this.element.attributeNames().length;
  }

  item(index) {
    return this.attrFor(this.element.attributeNames()[index]);
  }

  named(text) {
    return this.attrFor(attributeName(this.element, text));
  }

  attrFor(name) {
    const { element, byName } = this;
    if (name === undefined || tree.attribute(element.id, name.number) === null) return null;
    if (!byName.has(name)) byName.set(name, createAttr(name, element.document, element));
    return byName.get(name);
  }

  changing(name, oldValue, value) {
    if (value === null) this.release(name, oldValue);
  }

  /** An attribute's object outlives it, with its last value. */
  release(name, value) {
    if (this.byName.has(name)) Object.assign(attrs.of(this.byName.get(name)), { element: null, value });
    this.byName.delete(name);
  }
}

class NamedNodeMap {
  constructor() {
    refuseConstruction();
  }

  getNamedItem(name) {
    return lists.of(this).named(`${name}`);
  }

  getNamedItemNS(namespace, local) {
    return lists.of(this).attrFor(namespacedAttribute(lists.of(this).element, namespace, local));
  }

  setNamedItem(attr) {
    const [attributes, state] = [lists.of(this), attrs.of(attr)];
    if (state.element === attributes.element) return attr;
    if (state.element !== null) throw domError('InUseAttributeError', 'The attribute belongs to another element.');
    const former = attributes.attrFor(state.name);
    attributes.release(state.name, former?.value);
    attributes.byName.set(state.name, attr);
    state.element = attributes.element;
    changeAttribute(state.element, state.name, state.value);
    return former;
  }

  removeNamedItem(name) {
    const attr = this.getNamedItem(name);
    if (attr === null) throw domError('NotFoundError', `There is no attribute called '${name}'.`);
    changeAttribute(lists.of(this).element, attrs.of(attr).name, null);
    return attr;
  }
}
defineList(NamedNodeMap, false);

const attributesOf = (element) => element.part('attrs', () => new Attributes(element));

module.exports = { Attr, NamedNodeMap, attributesOf, createAttr };
