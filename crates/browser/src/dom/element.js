// Element: https://dom.spec.whatwg.org/#interface-element

const mixins = require('browser/dom/mixins');
const { ATTRIBUTE_NAME, checkName, namespacedName, remembering } = require('browser/dom/names');
const { Node, tagNameOf } = require('browser/dom/node');
const { reflect } = require('browser/html/define');
const { defineAccessor, defineMissing, domError, mixIn, requireArguments, textOrEmpty } = require('browser/realm/idl');
const { changeAttribute } = require('browser/tree/attributes');
const { insertChild, replaceChild } = require('browser/tree/mutation');
const { TYPE, asciiLower, nameOf, plainName } = require('browser/tree/names');
const { closest, specificity } = require('browser/tree/query');
const { createText, elementOf, objectOf, recordOf } = require('browser/tree/records');
const { defineInterface } = require('runtime/interface');

const tree = native('tree');
const attrs = () => require('browser/dom/attr');
const boxes = () => require('browser/style/boxes');
const parseFragment = (html, context) => require('browser/tree/creation').parseFragment(html, context);

const lowerName = remembering((text) => plainName(asciiLower(text)));
const validName = remembering((text) => checkName(text, ATTRIBUTE_NAME));

/** The name of the attribute that `getAttribute(text)` means. */
function attributeName(element, text) {
  const asked = element.name.html !== '' && element.document.isHtml ? lowerName(text) : plainName(text);
  return nameOf(tree.spelledAttribute(element.id, asked.number));
}

function namespacedAttribute(element, namespace, local) {
  return element.attributeNames().find((name) => name.local === `${local}` && name.namespace === (namespace || null));
}

const attributeValue = (element, name) => (name === undefined ? null : tree.attribute(element.id, name.number));

/** The parent and the next sibling that a position such as 'beforeend' stands for. */
function placeAt(element, position) {
  switch (`${position}`.toLowerCase()) {
    case 'beforebegin':
      return [element.parent, element];
    case 'afterbegin':
      return [element, element.firstChild];
    case 'beforeend':
      return [element, null];
    case 'afterend':
      return [element.parent, element.next];
    default:
      throw domError(
        'SyntaxError',
        `'${position}' is not one of 'beforebegin', 'afterbegin', 'beforeend' and 'afterend'.`,
      );
  }
}

function insertAt(element, position, node) {
  const [parent, before] = placeAt(element, position);
  if (parent !== null) insertChild(node, parent, before);
  return parent === null ? null : node.object;
}

function checkMarkupParent(parent) {
  if (parent === null || parent.type === TYPE.document)
    throw domError('NoModificationAllowedError', 'The element has no parent.');
}

class Element extends Node {
  get namespaceURI() {
    return elementOf(this).name.namespace;
  }

  get prefix() {
    return elementOf(this).name.prefix;
  }

  get localName() {
    return elementOf(this).name.local;
  }

  get tagName() {
    return tagNameOf(elementOf(this));
  }

  get attributes() {
    return attrs().attributesOf(elementOf(this)).map;
  }

  hasAttributes() {
    return elementOf(this).attributeNames().length > 0;
  }

  getAttributeNames() {
    return elementOf(this)
      .attributeNames()
      .map(({ qualified }) => qualified);
  }

  getAttribute(name) {
    const element = elementOf(this);
    return attributeValue(element, attributeName(element, `${name}`));
  }

  hasAttribute(name) {
    const element = elementOf(this);
    return attributeValue(element, attributeName(element, `${name}`)) !== null;
  }

  setAttribute(name, value) {
    requireArguments(arguments.length, 2);
    const element = elementOf(this);
    changeAttribute(element, attributeName(element, validName(`${name}`)), `${value}`);
  }

  removeAttribute(name) {
    const element = elementOf(this);
    changeAttribute(element, attributeName(element, `${name}`), null);
  }

  toggleAttribute(text, force = undefined) {
    const element = elementOf(this);
    const name = attributeName(element, validName(`${text}`));
    const isPresent = attributeValue(element, name) !== null;
    const isWanted = force === undefined ? !isPresent : Boolean(force);
    if (isWanted !== isPresent) changeAttribute(element, name, isWanted ? '' : null);
    return isWanted;
  }

  getAttributeNS(namespace, local) {
    return attributeValue(elementOf(this), namespacedAttribute(elementOf(this), namespace, local));
  }

  hasAttributeNS(namespace, local) {
    return namespacedAttribute(elementOf(this), namespace, local) !== undefined;
  }

  setAttributeNS(namespace, qualified, value) {
    const name = namespacedName(namespace, qualified, ATTRIBUTE_NAME);
    changeAttribute(
      elementOf(this),
      namespacedAttribute(elementOf(this), name.namespace, name.local) ?? name,
      `${value}`,
    );
  }

  removeAttributeNS(namespace, local) {
    const name = namespacedAttribute(elementOf(this), namespace, local);
    if (name !== undefined) changeAttribute(elementOf(this), name, null);
  }

  getAttributeNode(name) {
    return this.attributes.getNamedItem(name);
  }

  setAttributeNode(attr) {
    return this.attributes.setNamedItem(attr);
  }

  removeAttributeNode(attr) {
    if (attr.ownerElement !== this) throw domError('NotFoundError', 'The attribute is not one of this element.');
    return this.attributes.removeNamedItem(attr.name);
  }

  attachShadow(init) {
    return require('browser/dom/shadow').attachShadow(elementOf(this), init);
  }

  get shadowRoot() {
    const { shadow } = elementOf(this);
    return shadow?.state.mode === 'open' ? shadow.object : null;
  }

  closest(selector) {
    return objectOf(closest(elementOf(this), `${selector}`));
  }

  matches(selector) {
    return specificity(elementOf(this), `${selector}`) >= 0;
  }

  get outerHTML() {
    return tree.toHtml(elementOf(this).id, true);
  }

  set outerHTML(value) {
    const html = textOrEmpty(value);
    const { parent } = elementOf(this);
    if (parent === null) return;
    checkMarkupParent(parent);
    replaceChild(recordOf(this), parseFragment(html, parent), parent);
  }

  insertAdjacentElement(position, element) {
    return insertAt(elementOf(this), position, elementOf(element));
  }

  insertAdjacentText(position, text) {
    insertAt(elementOf(this), position, createText(recordOf(this).document, `${text}`));
  }

  insertAdjacentHTML(position, html) {
    const [parent] = placeAt(elementOf(this), position);
    checkMarkupParent(parent);
    insertAt(
      recordOf(this),
      position,
      parseFragment(`${html}`, parent.name.html === 'html' ? parent.document : parent),
    );
  }

  animate(keyframes, options = undefined) {
    return require('browser/style/animation').animate(elementOf(this), keyframes, options);
  }

  getAnimations(options = undefined) {
    const element = elementOf(this);
    const isWanted = (target) => (options?.subtree ? element.contains(target) : element === target);
    return require('browser/style/animation').animationsWhere(isWanted);
  }
}
Element.prototype.webkitMatchesSelector = Element.prototype.matches;
for (const members of ['parentNode', 'childNode', 'sibling', 'elementLookup', 'markup'])
  mixIn(mixins[members], Element);
reflect(Element, {
  id: 'string',
  className: 'string class',
  classList: 'tokens class',
  part: 'tokens',
  slot: 'string',
  role: 'nullable',
});
for (const aria of 'Checked Current Disabled Expanded Hidden Label Live Pressed Selected'.split(' ')) {
  reflect(Element, { [`aria${aria}`]: `nullable aria-${aria.toLowerCase()}` });
}

// Geometry loads when it is first asked for.
for (const name of 'getBoundingClientRect getClientRects checkVisibility scroll scrollTo scrollBy scrollIntoView'.split(
  ' ',
)) {
  Element.prototype[name] = function (...args) {
    return boxes().methods[name](elementOf(this), ...args);
  };
}

function defineMeasures(Class, names, isWritable = false) {
  for (const name of names.split(' ')) {
    const get = function () {
      return boxes().measures[name](elementOf(this));
    };
    const set = function (value) {
      boxes().methods.scrollTo(elementOf(this), { [name === 'scrollTop' ? 'top' : 'left']: value });
    };
    defineAccessor(Class.prototype, name, get, isWritable ? set : undefined);
  }
}
defineMeasures(Element, 'clientWidth clientHeight clientTop clientLeft scrollWidth scrollHeight');
defineMeasures(Element, 'scrollTop scrollLeft', true);
defineMissing(Element.prototype, 'Element', 'setPointerCapture releasePointerCapture requestFullscreen');
defineInterface(Element);

module.exports = { Element, attributeName, defineMeasures, namespacedAttribute };
