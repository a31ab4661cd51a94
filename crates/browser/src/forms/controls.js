// `button`, `fieldset`, `label` and `output`.

const { collectionOf } = require('browser/dom/lists');
const { buttonActivation, controlOf, defineControl, formOf } = require('browser/forms/control');
const { defineElement, keywordOf, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { replaceWithText } = require('browser/tree/mutation');
const { closest } = require('browser/tree/query');
const { elementOf, objectOf } = require('browser/tree/records');

const BUTTON_TYPES = ['submit', 'reset', 'button'];
const INTERACTIVE = 'a[href], button, details, iframe, input, label, select, textarea';

class HTMLButtonElement extends HTMLElement {}
reflect(HTMLButtonElement, { type: ['keyword', BUTTON_TYPES], value: 'string', formNoValidate: 'boolean' });
defineControl(HTMLButtonElement, {
  activation: (button) => buttonActivation(button, keywordOf(button, 'type', BUTTON_TYPES)),
  failures: (button) => (keywordOf(button, 'type', BUTTON_TYPES) === 'submit' ? {} : null),
});

class HTMLFieldSetElement extends HTMLElement {
  get type() {
    return 'fieldset';
  }

  get elements() {
    return elementOf(this).part('elements', (fieldset) => collectionOf(fieldset, require('browser/forms/form').LISTED));
  }
}
defineControl(HTMLFieldSetElement, {});

class HTMLOutputElement extends HTMLElement {
  get type() {
    return 'output';
  }

  get value() {
    return elementOf(this).text;
  }

  set value(value) {
    const output = elementOf(this);
    output.state ??= output.text;
    replaceWithText(`${value}`, output);
  }

  get defaultValue() {
    return elementOf(this).state ?? elementOf(this).text;
  }
}
defineControl(HTMLOutputElement, { reset: (output) => replaceWithText(output.state ?? output.text, output) });

class HTMLLabelElement extends HTMLElement {
  get control() {
    return objectOf(controlOf(elementOf(this)));
  }

  get form() {
    const control = controlOf(elementOf(this));
    return objectOf(control && formOf(control));
  }
}
reflect(HTMLLabelElement, { htmlFor: 'string for' });
defineElement(HTMLLabelElement, {
  activation(label, event, target) {
    const control = controlOf(label);
    const inner = target.name.html === '' ? label : closest(target, INTERACTIVE);
    if (control === null || control.contains(target) || (inner !== label && inner !== null && label.contains(inner)))
      return undefined;
    const run = () => {
      if (event.isTrusted) require('browser/input/focus').focusElement(control);
      require('browser/input/click').simulateClick(control, event.isTrusted);
    };
    return { run };
  },
});

module.exports = { HTMLButtonElement, HTMLFieldSetElement, HTMLLabelElement, HTMLOutputElement };
