// What form controls share: their form, their labels and their validity.

const { staticList } = require('browser/dom/lists');
const { fire } = require('browser/events/target');
const { defineElement, reflect } = require('browser/html/define');
const { defineAccessor, defineValueClass, mixIn } = require('browser/realm/idl');
const { elementById, selectAll, selectFirst } = require('browser/tree/query');
const { elementOf, noteStateChange, objectOf } = require('browser/tree/records');
const { isDisabled } = require('browser/tree/states');

const LABELABLE = ':is(button, input:not([type=hidden]), meter, output, progress, select, textarea)';

const MESSAGES = {
  valueMissing: 'Please fill out this field.',
  typeMismatch: 'Please enter a value of the right kind.',
  patternMismatch: 'Please match the requested format.',
  tooLong: 'Please shorten this text.',
  tooShort: 'Please lengthen this text.',
  rangeUnderflow: 'The value is too small.',
  rangeOverflow: 'The value is too large.',
  stepMismatch: 'Please enter a valid value.',
  badInput: 'Please enter a number.',
};

const [ValidityState, createValidity] = defineValueClass(
  'ValidityState',
  `${Object.keys(MESSAGES).join(' ')} customError valid`,
);

function formOf(control) {
  const id = control.attribute('form');
  if (id === null || !control.isConnected) return control.ancestor('form');
  const form = elementById(control.root, id);
  return form?.name.html === 'form' ? form : null;
}

function controlOf(label) {
  const id = label.attribute('for');
  if (id === null) return selectFirst(label, LABELABLE);
  const control = elementById(label.root, id);
  return control?.object.matches(LABELABLE) ? control : null;
}

/** The class's `failures` step names the constraints that an element fails, or gives null if it has none to meet. */
const willValidate = (control) =>
  !isDisabled(control) && !control.has('readonly') && control.steps.failures(control) !== null;

function problem(control) {
  if (!willValidate(control)) return '';
  const failures = control.steps.failures(control);
  return control.parts?.customError || (MESSAGES[Object.keys(failures).find((name) => failures[name])] ?? '');
}

function validityOf(control) {
  const flags = {};
  const hasFailed = (name) =>
    Boolean(name === 'customError' ? control.parts.customError : control.steps.failures(control)?.[name]);
  const names = [...Object.keys(MESSAGES), 'customError'];
  for (const name of names) defineAccessor(flags, name, () => hasFailed(name));
  defineAccessor(flags, 'valid', () => !names.some(hasFailed));
  return createValidity(flags);
}

/** Fires `invalid` if it is. */
function checkValidity(control) {
  if (problem(control) === '') return true;
  fire(control.object, 'invalid', { cancelable: true });
  return false;
}

const members = {
  get form() {
    return objectOf(formOf(elementOf(this)));
  },
  get labels() {
    const control = elementOf(this);
    return staticList(selectAll(control.root, 'label').filter((label) => controlOf(label) === control));
  },
  get willValidate() {
    return willValidate(elementOf(this));
  },
  get validity() {
    return elementOf(this).part('validity', validityOf);
  },
  get validationMessage() {
    return problem(elementOf(this));
  },
  setCustomValidity(message) {
    const control = elementOf(this);
    control.part('validity', validityOf);
    control.parts.customError = `${message}`;
    noteStateChange();
  },
  checkValidity() {
    return checkValidity(elementOf(this));
  },
  reportValidity() {
    return checkValidity(elementOf(this));
  },
};

const STATES = {
  valid: (control) => willValidate(control) && problem(control) === '',
  invalid: (control) => problem(control) !== '',
  required: (control) => control.has('required'),
  optional: (control) => !control.has('required'),
};

function defineControl(Class, steps) {
  mixIn(members, Class);
  reflect(Class, { disabled: 'boolean', name: 'string' });
  defineElement(Class, { failures: () => null, ...steps, formOf, states: { ...STATES, ...steps.states } });
}

function fireInputAndChange({ object }) {
  fire(object, 'input', { bubbles: true, composed: true });
  fire(object, 'change', { bubbles: true });
}

/** What a click on a button of this type does. */
function buttonActivation(button, type) {
  const run = () => {
    const form = formOf(button);
    if (form === null || isDisabled(button)) return;
    if (type === 'reset') require('browser/forms/form').reset(form);
    else require('browser/forms/form').requestSubmit(form, button);
  };
  return type === 'button' ? undefined : { run };
}

module.exports = {
  ValidityState,
  buttonActivation,
  checkValidity,
  controlOf,
  defineControl,
  fireInputAndChange,
  formOf,
  problem,
};
