// How an element class says what it does, and which of its properties mirror attributes.

const { defineAccessor } = require('browser/realm/idl');
const { setAttribute, toggleAttribute } = require('browser/tree/attributes');
const { htmlName } = require('browser/tree/names');
const { createNode, elementOf } = require('browser/tree/records');
const { defineInterface } = require('runtime/interface');

/** Each step takes the element's record first. A class inherits those that it does not give. */
const NO_STEPS = {
  /** Returns `record.state`. It is called when a script first touches the node, which may have attributes by then. */
  createState: null,
  /** `(object)`: returns what pages get in its place, such as a proxy. */
  wrapObject: null,
  /** `(name, oldValue, value)`, for attributes in no namespace. */
  attributeChanged: null,
  /** `(parent)`, for the node that was itself inserted or removed. */
  inserted: null,
  removed: null,
  /** These two, and `attributeChanged` after parsing or cloning, are only for the names that `tree/names.js` lists. */
  connected: null,
  disconnected: null,
  childrenChanged: null,
  /** `(copy)` */
  cloned: null,
  /** `(eventState, target)` before a click is dispatched: returns `{ run, cancel }` for afterwards, or undefined. */
  activation: null,
  /** Returns the node that holds its markup, if that is another. */
  contents: null,
  /** Returns its form, or null. */
  formOf: null,
  /** Called when its form is reset. */
  reset: null,
  /** Returns whether it fails each constraint of ValidityState, or null if it is not validated. */
  failures: null,
  /** By pseudo-class, whether it matches. */
  states: null,
};

const stepsByClass = new Map();

function stepsOf(Class) {
  return Class === null ? NO_STEPS : (stepsByClass.get(Class) ?? stepsOf(Object.getPrototypeOf(Class)));
}

function defineElement(Class, steps = undefined) {
  if (steps !== undefined) stepsByClass.set(Class, { ...stepsOf(Class), ...steps });
  defineInterface(Class);
}

function integerOf(element, attribute, fallback, least = Number.NEGATIVE_INFINITY) {
  const number = Number.parseInt(element.attribute(attribute), 10);
  return number >= least && number === (number | 0) ? number : fallback;
}

const setText = (element, attribute, value) => setAttribute(element, attribute, `${value}`);
const tokensOf = (element, attribute) =>
  element.part(attribute, () => require('browser/dom/tokens').createTokenList(element, attribute));

/** For each kind, `[get(element, attribute, detail), set(element, attribute, value, detail)]`. */
const KINDS = {
  string: [(element, attribute) => element.attribute(attribute) ?? '', setText],
  nullable: [
    (element, attribute) => element.attribute(attribute),
    (element, attribute, value) =>
      setAttribute(element, attribute, value === null || value === undefined ? null : `${value}`),
  ],
  boolean: [(element, attribute) => element.has(attribute), toggleAttribute],
  url: [
    (element, attribute) => {
      const text = element.attribute(attribute);
      return text === null ? '' : (element.document.resolveUrl(text) ?? text);
    },
    setText,
  ],
  integer: [
    (element, attribute, fallback = 0) => integerOf(element, attribute, fallback),
    (element, attribute, value) => setText(element, attribute, value | 0),
  ],
  unsigned: [
    (element, attribute, fallback = 0) => integerOf(element, attribute, fallback, 0),
    (element, attribute, value, fallback = 0) => setText(element, attribute, (value | 0) < 0 ? fallback : value | 0),
  ],
  /** The detail lists the keywords, the default first. */
  keyword: [(element, attribute, keywords) => keywordOf(element, attribute, keywords), setText],
  tokens: [tokensOf, setText],
};

function keywordOf(element, attribute, keywords) {
  const keyword = element.attribute(attribute)?.toLowerCase();
  return keywords.includes(keyword) ? keyword : keywords[0];
}

/** Each property maps to `'kind'`, or `'kind attribute'` if the names differ, or either in a list with a detail. */
function reflect(Class, properties) {
  for (const [property, entry] of Object.entries(properties)) {
    const [description, detail] = typeof entry === 'string' ? [entry] : entry;
    const [kind, attribute = property.toLowerCase()] = description.split(' ');
    const [read, write] = KINDS[kind];
    const get = function () {
      return read(elementOf(this), attribute, detail);
    };
    const set = function (value) {
      write(elementOf(this), attribute, value, detail);
    };
    defineAccessor(Class.prototype, property, get, set);
  }
}

/** The same kind for each of `names`, which are separated by spaces; for `reflect`. */
const each = (kind, names) => Object.fromEntries(names.split(' ').map((name) => [name, kind]));

/** The record of a new element of this realm's document. */
const createHtmlElement = (local) => createNode(require('browser/realm').document, htmlName(local));

module.exports = { createHtmlElement, defineElement, each, integerOf, keywordOf, reflect, stepsOf };
