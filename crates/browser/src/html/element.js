// HTMLElement, and SVGElement, which shares its style, focus and handlers.

const { Element, defineMeasures } = require('browser/dom/element');
const { defineEventHandlers } = require('browser/events/target');
const { GLOBAL } = require('browser/events/types');
const { defineElement, each, reflect } = require('browser/html/define');
const { defineMissing, mixIn, subclass, textOrEmpty } = require('browser/realm/idl');
const { setAttribute } = require('browser/tree/attributes');
const { elementOf } = require('browser/tree/records');

const focus = () => require('browser/input/focus');

class HTMLElement extends Element {
  constructor() {
    return require('browser/html/custom').constructElement(new.target);
  }

  click() {
    require('browser/input/click').simulateClick(elementOf(this), false);
  }

  get innerText() {
    return require('browser/html/inner_text').renderedText(elementOf(this));
  }

  set innerText(value) {
    require('browser/html/inner_text').setRenderedText(elementOf(this), textOrEmpty(value));
  }

  get isContentEditable() {
    const editable = this.closest('[contenteditable]');
    return editable !== null && editable.getAttribute('contenteditable') !== 'false';
  }
}
reflect(HTMLElement, {
  ...each('string', 'accessKey contentEditable dir lang title'),
  ...each('boolean', 'hidden inert'),
});
defineMeasures(HTMLElement, 'offsetParent offsetTop offsetLeft offsetWidth offsetHeight');
defineMissing(HTMLElement.prototype, 'HTMLElement', 'attachInternals showPopover hidePopover togglePopover');

class SVGElement extends Element {}

mixIn(
  {
    get dataset() {
      return elementOf(this).part('dataset', require('browser/dom/tokens').createDataset);
    },
    get style() {
      return elementOf(this).part('style', require('browser/style/declaration').inlineStyle);
    },
    set style(text) {
      this.style.cssText = text;
    },
    get tabIndex() {
      return focus().tabIndexOf(elementOf(this));
    },
    set tabIndex(value) {
      setAttribute(elementOf(this), 'tabindex', `${value | 0}`);
    },
    focus() {
      focus().focusElement(elementOf(this));
    },
    blur() {
      focus().blurElement(elementOf(this));
    },
  },
  HTMLElement,
  SVGElement,
);
for (const Class of [HTMLElement, SVGElement]) {
  reflect(Class, { autofocus: 'boolean', nonce: 'string' });
  defineElement(Class);
  defineEventHandlers(Class.prototype, GLOBAL);
}

module.exports = {
  HTMLElement,
  HTMLUnknownElement: subclass('HTMLUnknownElement', HTMLElement),
  SVGElement,
  SVGSVGElement: subclass('SVGSVGElement', SVGElement),
};
