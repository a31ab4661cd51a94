// CSSStyleDeclaration, for `element.style` and `getComputedStyle`: https://drafts.csswg.org/cssom/#css-declaration-blocks

const { defineAccessor, domError, textOrEmpty } = require('browser/realm/idl');
const { parseDeclarations, propertyName, styleOf } = require('browser/style/cascade');
const { setAttribute } = require('browser/tree/attributes');
const { elementOf } = require('browser/tree/records');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

/** Those that get their accessors at once. The rest are in properties.js, and `setProperty` takes any name. */
const PROPERTIES = `align-content align-items align-self animation animation-delay animation-duration animation-name
  appearance aspect-ratio backdrop-filter background background-color background-image background-position
  background-repeat background-size border border-collapse border-color border-radius border-style border-width bottom
  box-shadow box-sizing caret-color clear clip-path color column-gap columns contain content cursor direction display fill
  filter flex flex-basis flex-direction flex-flow flex-grow flex-shrink flex-wrap float font font-family font-size
  font-style font-weight gap grid grid-area grid-column grid-row grid-template-areas grid-template-columns
  grid-template-rows height inset justify-content justify-items justify-self left letter-spacing line-height list-style
  list-style-type margin max-height max-width min-height min-width object-fit opacity order outline overflow overflow-wrap
  overflow-x overflow-y padding perspective place-items pointer-events position resize right rotate row-gap scale stroke
  stroke-width text-align text-decoration text-indent text-overflow text-shadow text-transform top touch-action transform
  transform-origin transition transition-delay transition-duration transition-property transition-timing-function
  translate user-select vertical-align visibility white-space width will-change word-break z-index`.split(/\s+/);
for (const side of ['top', 'right', 'bottom', 'left']) {
  PROPERTIES.push(
    `margin-${side}`,
    `padding-${side}`,
    ...['', '-color', '-style', '-width'].map((part) => `border-${side}${part}`),
  );
}
const TAKES_LENGTH = /^((min-|max-)?(width|height)|top|right|bottom|left|font-size|(margin|padding)(-\w+)?)$/;

const blocks = createSlot('CSSStyleDeclaration');

/** As a browser writes it, or undefined if it would drop it. We know of hexadecimal colours and of lengths' units. */
function checkedValue(name, value) {
  if (name.endsWith('color') && value.startsWith('#')) return native('style').serializeColor(value);
  if (!TAKES_LENGTH.test(name) || value.includes('(')) return value;
  const parts = value.split(/\s+/).map((part) => (+part === 0 ? '0px' : part));
  return parts.every((part) => Number.isNaN(+part)) ? parts.join(' ') : undefined;
}

class InlineBlock {
  #text = '';
  #declarations = new Map();

  constructor(element) {
    this.element = element;
  }

  get declarations() {
    const text = this.element.attribute('style') ?? '';
    if (text !== this.#text) this.#declarations = parseDeclarations(text);
    this.#text = text;
    return this.#declarations;
  }

  get(name) {
    return this.declarations.get(name)?.value ?? '';
  }

  write(declarations) {
    this.#declarations = declarations;
    this.#text = serialize(declarations);
    setAttribute(this.element, 'style', this.#text);
  }
}

const serialize = (declarations) =>
  Array.from(
    declarations,
    ([name, { value, isImportant }]) => `${name}: ${value}${isImportant ? ' !important' : ''};`,
  ).join(' ');

function setProperty(block, name, text, isImportant) {
  const { declarations } = block;
  if (block.write === undefined) throw domError('NoModificationAllowedError', 'Computed styles are read-only.');
  if (text === '') return declarations.delete(name) && block.write(declarations);
  const items = native('style').split(text);
  const value = items.length === 1 && !text.includes('!important') ? checkedValue(name, items[0][0].trim()) : undefined;
  const former = declarations.get(name);
  if (value && (former?.value !== value || former.isImportant !== isImportant))
    block.write(declarations.set(name, { value, isImportant }));
}

class CSSStyleDeclaration {
  constructor() {
    refuseConstruction();
  }

  get cssText() {
    return serialize(blocks.of(this).declarations);
  }

  set cssText(text) {
    blocks.of(this).write(parseDeclarations(textOrEmpty(text)));
  }

  get length() {
    return blocks.of(this).declarations.size;
  }

  item(index) {
    return Array.from(this)[index >>> 0] ?? '';
  }

  getPropertyValue(name) {
    return blocks.of(this).get(propertyName(`${name}`));
  }

  getPropertyPriority(name) {
    return blocks.of(this).declarations.get(propertyName(`${name}`))?.isImportant ? 'important' : '';
  }

  setProperty(name, value, priority = '') {
    setProperty(
      blocks.of(this),
      propertyName(`${name}`),
      textOrEmpty(value),
      `${priority}`.toLowerCase() === 'important',
    );
  }

  removeProperty(name) {
    const value = this.getPropertyValue(name);
    this.setProperty(name, '');
    return value;
  }

  [Symbol.iterator]() {
    return blocks.of(this).declarations.keys();
  }
}

function defineProperty(name, keys) {
  const get = function () {
    return blocks.of(this).get(name);
  };
  const set = function (value) {
    if (value !== undefined) setProperty(blocks.of(this), name, textOrEmpty(value), false);
  };
  for (const key of keys) defineAccessor(CSSStyleDeclaration.prototype, key, get, set);
}
for (const name of PROPERTIES) defineProperty(name, [name, name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())]);
defineProperty('float', ['cssFloat']);
defineInterface(CSSStyleDeclaration, ({ cssText }) => cssText);

/** Returns whether `key` names a property, which then has its accessor. */
function defineIfRare(key) {
  const name =
    typeof key === 'string' && !(key in Object.prototype) && require('browser/style/properties').propertyFor(key);
  if (name) defineProperty(name, [key]);
  return Boolean(name);
}

// Only a key that the prototype lacks comes this far, so the hundreds of rare properties cost the common ones nothing.
Object.setPrototypeOf(
  CSSStyleDeclaration.prototype,
  new Proxy(
    {},
    {
      has: (target, key) => defineIfRare(key) || key in target,
      get(target, key, receiver) {
        if (typeof key === 'string' && /^\d+$/.test(key))
          return blocks.peek(receiver)?.declarations.keys().drop(+key).next().value;
        return Reflect.get(defineIfRare(key) ? CSSStyleDeclaration.prototype : target, key, receiver);
      },
      set: (target, key, value, receiver) =>
        Reflect.set(defineIfRare(key) ? CSSStyleDeclaration.prototype : target, key, value, receiver),
    },
  ),
);

const declarationOf = (block) => blocks.fill(Object.create(CSSStyleDeclaration.prototype), block);

function getComputedStyle(object) {
  const element = elementOf(object);
  const resolve = (value) =>
    value.replace(
      /var\(\s*(--[\w-]+)\s*(?:,\s*([^()]*))?\)/g,
      (_, name, fallback = '') => styleOf(element, name) || fallback,
    );
  const get = (name) => {
    const value = element.isLive ? resolve(styleOf(element, name)) : '';
    return name.endsWith('color') ? (native('style').serializeColor(value) ?? value) : value;
  };
  return declarationOf({ declarations: new Map(), get });
}

const CSS = { escape: (identifier) => native('style').escape(`${identifier}`) };
require('browser/realm/idl').defineMissing(CSS, 'CSS', 'supports');

module.exports = {
  CSS,
  CSSStyleDeclaration,
  getComputedStyle,
  inlineStyle: (element) => declarationOf(new InlineBlock(element)),
};
