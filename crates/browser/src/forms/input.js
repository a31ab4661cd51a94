// `input`: https://html.spec.whatwg.org/multipage/input.html

const { buttonActivation, defineControl, fireInputAndChange, formOf } = require('browser/forms/control');
const { TEXT_PROPERTIES, TEXT_STATES, TextState, defineTextMembers } = require('browser/forms/text');
const { each, keywordOf, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { domError, notImplemented, textOrEmpty } = require('browser/realm/idl');
const { setAttribute } = require('browser/tree/attributes');
const { elementById, selectAll } = require('browser/tree/query');
const { elementOf, noteChange, noteStateChange } = require('browser/tree/records');

const SELECTABLE = ['text', 'search', 'url', 'tel', 'password'];
const BUTTONS = ['submit', 'image', 'reset', 'button'];
const CHECKABLE = ['checkbox', 'radio'];
/** Their value is their attribute. */
const UNEDITED = [...BUTTONS, ...CHECKABLE, 'hidden'];
const FORMATS = {
  __proto__: null,
  number: /^-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i,
  date: /^\d{4,}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/,
  month: /^\d{4,}-(0[1-9]|1[0-2])$/,
  week: /^\d{4,}-W\d\d$/,
  time: /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?$/,
  'datetime-local': /^\d{4,}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d{1,3})?)?$/,
};
const TYPES = [...SELECTABLE, ...UNEDITED, ...Object.keys(FORMATS), 'email', 'range', 'color', 'file'];
const EMAIL = /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$/i;

const numberFrom = (text, fallback = Number.NaN) =>
  FORMATS.number.test(text) && Number.isFinite(+text) ? +text : fallback;
/** Hides the error of binary fractions, as in three steps of 0.1. */
const tidy = (number) => Number(number.toPrecision(15));

function matchesPattern(pattern, value) {
  try {
    return new RegExp(`^(?:${pattern})$`, 'v').test(value);
  } catch {
    // A pattern that is not valid is no constraint.
    return true;
  }
}

class InputState extends TextState {
  /** Null while it follows the `checked` attribute. */
  checkedness = null;
  isIndeterminate = false;

  get type() {
    return keywordOf(this.element, 'type', TYPES);
  }

  get hasSelection() {
    return SELECTABLE.includes(this.type);
  }

  get isText() {
    return this.hasSelection || this.type === 'email' || this.type === 'number';
  }

  get isNumeric() {
    return this.type === 'number' || this.type === 'range';
  }

  get defaultText() {
    return this.element.attribute('value') ?? '';
  }

  /** `step` is NaN if any number will do. */
  get limits() {
    const read = (name, fallback) => numberFrom(this.element.attribute(name), fallback);
    const [min, max] =
      this.type === 'range' ? [read('min', 0), read('max', 100)] : [read('min', -Infinity), read('max', Infinity)];
    const step = this.element.attribute('step') === 'any' ? Number.NaN : Math.max(read('step', 1), 0) || 1;
    return { min, max: Math.max(min, max), step, base: read('min', read('value', 0)) };
  }

  /** The nearest allowed number, with `round` to choose among steps. */
  constrain(number, round) {
    const { min, max, step, base } = this.limits;
    const clamped = Math.min(Math.max(number, min), max);
    if (Number.isNaN(step)) return clamped;
    const stepped = base + round(tidy((clamped - base) / step)) * step;
    return tidy(stepped > max ? stepped - step : stepped);
  }

  sanitize(text) {
    const { type } = this;
    if (type === 'range')
      return `${this.constrain(numberFrom(text, (this.limits.min + this.limits.max) / 2), Math.round)}`;
    if (type === 'color') return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : '#000000';
    if (type in FORMATS) return FORMATS[type].test(text) ? text : '';
    const line = text.replace(/[\r\n]/g, '');
    return type === 'email' || type === 'url' ? line.trim() : line;
  }

  stepBy(count) {
    if (!this.isNumeric || Number.isNaN(this.limits.step))
      throw domError('InvalidStateError', 'This input has no steps.');
    const from = this.constrain(numberFrom(this.value, 0), count > 0 ? Math.floor : Math.ceil);
    this.setValue(`${this.constrain(from + count * this.limits.step, Math.round)}`);
  }

  /** The radio buttons that exclude one another, itself among them. */
  get group() {
    const { element } = this;
    const name = element.attribute('name');
    if (!name || this.type !== 'radio' || element.parent === null) return [element];
    const selector = `input[type=radio][name="${native('style').escape(name)}"]`;
    return selectAll(element.root, selector).filter((other) => formOf(other) === formOf(element));
  }

  /** Of the buttons that a group has checked by attribute alone, the last one counts. */
  get isChecked() {
    if (this.checkedness !== null || !this.element.has('checked')) return this.checkedness ?? false;
    const group = this.group;
    return (
      !group.some(({ state }) => state.checkedness) && group.findLast((radio) => radio.has('checked')) === this.element
    );
  }

  set isChecked(value) {
    for (const { state } of value ? this.group : []) if (state.isChecked) state.checkedness = false;
    this.checkedness = value;
    noteChange();
  }

  failures() {
    const { element, type, value } = this;
    if (['hidden', 'reset', 'button'].includes(type)) return null;
    if (CHECKABLE.includes(type))
      return { valueMissing: element.has('required') && !this.group.some(({ state }) => state.isChecked) };
    const [number, { min, max, step, base }] = [this.isNumeric ? numberFrom(value) : Number.NaN, this.limits];
    const addresses = element.has('multiple') ? value.split(/\s*,\s*/) : [value];
    const isMistyped =
      type === 'email'
        ? !addresses.every((one) => EMAIL.test(one))
        : type === 'url' && !require('runtime/url').URL.canParse(value);
    return {
      ...super.failures(),
      typeMismatch: value !== '' && isMistyped,
      patternMismatch: value !== '' && element.has('pattern') && !matchesPattern(element.attribute('pattern'), value),
      rangeUnderflow: number < min,
      rangeOverflow: number > max,
      stepMismatch: Math.abs(tidy((number - base) / step) % 1) > 0,
      badInput: type === 'number' && value === '' && this.text !== '',
    };
  }
}

/** A box is checked before its click is dispatched, and put back if that is cancelled. */
function checkForClick(input) {
  const { state } = input;
  const { isChecked, isIndeterminate } = state;
  const former = state.group.find((radio) => radio.state.isChecked);
  state.isChecked = state.type === 'radio' || !isChecked;
  state.isIndeterminate = false;
  return {
    run: () => state.isChecked !== isChecked && input.isConnected && fireInputAndChange(input),
    cancel() {
      Object.assign(state, { isChecked, isIndeterminate });
      if (former !== undefined) former.state.isChecked = true;
    },
  };
}

class HTMLInputElement extends HTMLElement {
  get value() {
    const input = elementOf(this);
    const { type } = input.state;
    if (UNEDITED.includes(type)) return input.attribute('value') ?? (CHECKABLE.includes(type) ? 'on' : '');
    return type === 'file' ? '' : input.state.value;
  }

  set value(value) {
    const input = elementOf(this);
    if (UNEDITED.includes(input.state.type)) setAttribute(input, 'value', textOrEmpty(value));
    else input.state.setValue(textOrEmpty(value));
  }

  get valueAsNumber() {
    const { isNumeric, type, value } = elementOf(this).state;
    if (type === 'time') return Date.parse(`1970-01-01T${value}Z`);
    if (type in FORMATS && !isNumeric) return Date.parse(type === 'datetime-local' ? `${value}Z` : value);
    return isNumeric ? numberFrom(value) : Number.NaN;
  }

  set valueAsNumber(number) {
    if (!elementOf(this).state.isNumeric) throw domError('InvalidStateError', 'This input does not take a number.');
    elementOf(this).state.setValue(`${+number}`);
  }

  get checked() {
    return elementOf(this).state.isChecked;
  }

  set checked(value) {
    elementOf(this).state.isChecked = Boolean(value);
  }

  get indeterminate() {
    return elementOf(this).state.isIndeterminate;
  }

  set indeterminate(value) {
    elementOf(this).state.isIndeterminate = Boolean(value);
    noteStateChange();
  }

  get files() {
    if (elementOf(this).state.type === 'file') throw notImplemented('Choosing files');
    return null;
  }

  get list() {
    const list = elementById(elementOf(this).root, elementOf(this).attribute('list') ?? '');
    return list?.name.html === 'datalist' ? list.object : null;
  }

  stepUp(count = 1) {
    elementOf(this).state.stepBy(count | 0);
  }

  stepDown(count = 1) {
    elementOf(this).state.stepBy(-count | 0);
  }
}
reflect(HTMLInputElement, {
  ...TEXT_PROPERTIES,
  ...each('string', 'accept alt max min pattern step'),
  ...each('boolean', 'formNoValidate multiple'),
  type: ['keyword', TYPES],
  size: ['unsigned', 20],
  defaultValue: 'string value',
  defaultChecked: 'boolean checked',
});
defineTextMembers(HTMLInputElement);

const isOutOfRange = ({ state }) => state.failures()?.rangeUnderflow || state.failures()?.rangeOverflow;

defineControl(HTMLInputElement, {
  createState: (element) => new InputState(element),
  failures: ({ state }) => state.failures(),
  reset({ state }) {
    state.reset();
    state.checkedness = null;
  },
  inserted({ state }) {
    if (state.checkedness && state.type === 'radio') state.isChecked = true;
  },
  cloned: ({ state: { edited, checkedness } }, copy) => Object.assign(copy.state, { edited, checkedness }),
  activation(input) {
    const { type } = input.state;
    if (CHECKABLE.includes(type)) return checkForClick(input);
    return BUTTONS.includes(type) ? buttonActivation(input, type) : undefined;
  },
  states: {
    ...TEXT_STATES,
    checked: ({ state }) => CHECKABLE.includes(state.type) && state.isChecked,
    default: (input) => input.has('checked'),
    indeterminate: ({ state }) =>
      state.type === 'radio' ? !state.group.some((radio) => radio.state.isChecked) : state.isIndeterminate,
    'in-range': (input) => input.state.isNumeric && !isOutOfRange(input),
    'out-of-range': isOutOfRange,
  },
});

module.exports = { HTMLInputElement };
