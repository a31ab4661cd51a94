// `form`: https://html.spec.whatwg.org/multipage/forms.html#the-form-element

const {
  HTMLCollection,
  LiveElements,
  LiveNodes,
  NodeList,
  createList,
  numbersOf,
  withItems,
} = require('browser/dom/lists');
const { fire } = require('browser/events/target');
const { checkValidity, formOf, problem } = require('browser/forms/control');
const { defineElement, each, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { domError, subclass } = require('browser/realm/idl');
const { selectAll } = require('browser/tree/query');
const { elementOf, objectOf, peekRecord } = require('browser/tree/records');
const { isDisabled } = require('browser/tree/states');
const { defineInterface } = require('runtime/interface');

const LISTED = 'button, fieldset, input, output, select, textarea';

const controlsOf = (form) => selectAll(form.root, LISTED).filter((control) => formOf(control) === form);
const isSubmitButton = ({ name, object }) =>
  ['button', 'input'].includes(name.html) && ['submit', 'image'].includes(object.type);

const HTMLFormControlsCollection = subclass('HTMLFormControlsCollection', HTMLCollection);

class RadioNodeList extends NodeList {
  get value() {
    return Array.from(this).find((input) => input.type === 'radio' && input.checked)?.value ?? '';
  }

  set value(value) {
    const radio = Array.from(this).find((input) => input.type === 'radio' && input.value === `${value}`);
    if (radio !== undefined) radio.checked = true;
  }
}
defineInterface(RadioNodeList);

class Controls extends LiveElements {
  constructor(form) {
    super(form, () => numbersOf(controlsOf(form).filter(({ object }) => object.type !== 'image')));
  }

  named(name) {
    const found = this.allNamed(name);
    return found.length < 2
      ? objectOf(found[0])
      : createList(RadioNodeList, new LiveNodes(this.root, () => numbersOf(this.allNamed(name))));
  }
}

/** The form's own properties. A name that has given a control goes on giving it while that stays in the form. */
class FormProperties extends Controls {
  pastNames = new Map();

  named(name) {
    const found = super.named(name);
    const control = found === null ? this.pastNames.get(name) : peekRecord(found);
    if (control === undefined) return found;
    if (found === null && formOf(control) !== this.root) {
      this.pastNames.delete(name);
      return null;
    }
    this.pastNames.set(name, control);
    return control.object;
  }
}

/** Runs `steps` unless the form is in the middle of the same `action`. */
function withoutReentry(form, action, steps) {
  if (form.state.has(action)) return;
  form.state.add(action);
  try {
    steps();
  } finally {
    form.state.delete(action);
  }
}

function valuesOf({ name, object }, submitter) {
  const { type } = object;
  if (['fieldset', 'output'].includes(name.html)) return [];
  if (['button', 'image', 'reset', 'submit'].includes(type)) return object === submitter ? [object.value] : [];
  if (type === 'checkbox' || type === 'radio') return object.checked ? [object.value] : [];
  if (type === 'file') return [new (require('runtime/blob').File)([], '', { type: 'application/octet-stream' })];
  if (name.html !== 'select') return [object.value];
  return Array.from(object.selectedOptions).flatMap((option) => (isDisabled(elementOf(option)) ? [] : option.value));
}

/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set */
function fillFormData(formData, object, submitter = null) {
  const form = peekRecord(object);
  if (form?.name.html !== 'form') throw new TypeError("The argument is not of type 'HTMLFormElement'");
  if (form.state.has('formdata')) throw domError('InvalidStateError', 'The form is listing its entries already.');
  for (const control of controlsOf(form)) {
    const name = control.attribute('name');
    if (name && !isDisabled(control)) for (const value of valuesOf(control, submitter)) formData.append(name, value);
  }
  withoutReentry(form, 'formdata', () => fire(object, 'formdata', { bubbles: true, formData }, 'FormDataEvent'));
}

function submit(form, submitter) {
  if (!form.isLive) return;
  new (require('runtime/fetch/form_data').FormData)(form.object, objectOf(submitter));
  if (form.attribute('method')?.toLowerCase() === 'dialog')
    form.ancestor('dialog')?.object.close(submitter?.attribute('value') ?? undefined);
  else require('browser/window/history').reportNavigation(form.document.resolveUrl(form.attribute('action') ?? ''));
}

const validate = (form) => controlsOf(form).filter((control) => !checkValidity(control));

function requestSubmit(form, submitter) {
  if (!form.isLive) return;
  withoutReentry(form, 'submit', () => {
    const invalid = form.has('novalidate') || submitter?.has('formnovalidate') ? [] : validate(form);
    if (invalid.length > 0) return require('browser/input/focus').focusElement(invalid[0]);
    if (fire(form.object, 'submit', { bubbles: true, cancelable: true, submitter: objectOf(submitter) }, 'SubmitEvent'))
      submit(form, submitter);
  });
}

/** What Enter does in a field: https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission */
function submitImplicitly(form) {
  const controls = controlsOf(form);
  const button = controls.find(isSubmitButton);
  if (button !== undefined) require('browser/input/click').simulateClick(button, true);
  else if (controls.filter((control) => control.name.html === 'input' && control.state.isText).length < 2)
    requestSubmit(form, null);
}

function reset(form) {
  withoutReentry(form, 'reset', () => {
    if (!fire(form.object, 'reset', { bubbles: true, cancelable: true })) return;
    for (const control of controlsOf(form)) control.steps.reset?.(control);
  });
}

const listOf = (form) => form.part('controls', () => new Controls(form));

class HTMLFormElement extends HTMLElement {
  get elements() {
    return elementOf(this).part('elements', (form) => createList(HTMLFormControlsCollection, listOf(form)));
  }

  get length() {
    return listOf(elementOf(this)).length;
  }

  submit() {
    submit(elementOf(this), null);
  }

  requestSubmit(button = null) {
    const submitter = button === null ? null : elementOf(button);
    if (submitter !== null && !isSubmitButton(submitter)) throw new TypeError('The element is not a submit button.');
    if (submitter !== null && formOf(submitter) !== elementOf(this))
      throw domError('NotFoundError', 'The button is not of this form.');
    requestSubmit(elementOf(this), submitter);
  }

  reset() {
    reset(elementOf(this));
  }

  checkValidity() {
    return validate(elementOf(this)).length === 0;
  }

  reportValidity() {
    return validate(elementOf(this)).length === 0;
  }
}
HTMLFormElement.prototype[Symbol.iterator] = Array.prototype.values;
const ENCODINGS = ['application/x-www-form-urlencoded', 'multipart/form-data', 'text/plain'];
reflect(HTMLFormElement, {
  action: 'url',
  method: ['keyword', ['get', 'post', 'dialog']],
  enctype: ['keyword', ENCODINGS],
  noValidate: 'boolean',
  ...each('string', 'autocomplete name target'),
});

const isInvalid = (form) => controlsOf(form).some((control) => problem(control) !== '');

defineElement(HTMLFormElement, {
  createState: () => new Set(),
  wrapObject: (form, object) => withItems(object, new FormProperties(form), true),
  states: { invalid: isInvalid, valid: (form) => !isInvalid(form) },
});

module.exports = {
  HTMLFormControlsCollection,
  HTMLFormElement,
  LISTED,
  RadioNodeList,
  fillFormData,
  requestSubmit,
  reset,
  submitImplicitly,
};
