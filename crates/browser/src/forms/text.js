// The text, caret and selection of an `input` or a `textarea`.

const { fire } = require('browser/events/target');
const { integerOf } = require('browser/html/define');
const { defineAccessor, domError, mixIn } = require('browser/realm/idl');
const { elementOf, noteStateChange } = require('browser/tree/records');
const { isDisabled } = require('browser/tree/states');

/** A subclass gives `defaultText`, `sanitize(text)`, `isText` and `hasSelection`. */
class TextState {
  /** Null until a script or the user has set it. */
  edited = null;
  /** The selection runs from the anchor to the caret, in either direction. */
  anchor = 0;
  caret = 0;
  /** What it held before the user changed it, until `change` has been fired. */
  uncommitted = null;
  wasTyped = false;

  constructor(element) {
    this.element = element;
  }

  /** What the field shows. While the user types, that may not be a valid value. */
  get text() {
    return this.edited ?? this.sanitize(this.defaultText);
  }

  get value() {
    return this.sanitize(this.text);
  }

  get start() {
    return Math.min(this.anchor, this.caret, this.text.length);
  }

  get end() {
    return Math.min(Math.max(this.anchor, this.caret), this.text.length);
  }

  get isWritable() {
    return this.isText && !this.element.has('readonly') && !isDisabled(this.element);
  }

  setValue(value) {
    const former = this.text;
    this.edited = this.sanitize(value);
    this.wasTyped = false;
    noteStateChange();
    if (this.edited === former) return;
    this.anchor = this.edited.length;
    this.caret = this.edited.length;
    // A value that a script has set is not the user's change.
    this.uncommitted = null;
  }

  reset() {
    Object.assign(this, { edited: null, anchor: 0, caret: 0, uncommitted: null, wasTyped: false });
    noteStateChange();
  }

  select(from, to, direction) {
    const end = Math.min(to, this.text.length);
    const ends = [Math.min(from, end), end];
    const [anchor, caret] = direction === 'backward' ? ends.reverse() : ends;
    if (anchor === this.anchor && caret === this.caret) return;
    Object.assign(this, { anchor, caret });
    const { STEP, atStep } = require('browser/loop/rendering');
    atStep(STEP.scroll, () => fire(this.element.object, 'select', { bubbles: true }));
  }

  commit() {
    const isChanged = this.uncommitted !== null && this.uncommitted !== this.value;
    this.uncommitted = null;
    if (isChanged) fire(this.element.object, 'change', { bubbles: true });
  }

  failures() {
    const { element, value, wasTyped } = this;
    return {
      valueMissing: element.has('required') && value === '',
      tooLong: wasTyped && value.length > integerOf(element, 'maxlength', Number.POSITIVE_INFINITY, 0),
      tooShort: wasTyped && value !== '' && value.length < integerOf(element, 'minlength', 0),
    };
  }
}

function selectable(object) {
  const { state } = elementOf(object);
  if (!state.hasSelection) throw domError('InvalidStateError', 'This type of input has no selection.');
  return state;
}

const directionOf = ({ anchor, caret }) => (caret < anchor ? 'backward' : 'forward');

const SELECTION = {
  selectionStart: [
    ({ start }) => start,
    (state, value) => [value >>> 0, Math.max(value >>> 0, state.end), directionOf(state)],
  ],
  selectionEnd: [({ end }) => end, (state, value) => [state.start, value >>> 0, directionOf(state)]],
  selectionDirection: [directionOf, (state, value) => [state.start, state.end, value]],
};

const members = {
  select() {
    const { state } = elementOf(this);
    if (state.isText) state.select(0, state.text.length);
  },
  setSelectionRange(start, end, direction = undefined) {
    selectable(this).select(start >>> 0, end >>> 0, direction);
  },
  setRangeText(replacement, from = selectable(this).start, to = selectable(this).end, mode = 'preserve') {
    const state = selectable(this);
    const { text, start, end } = state;
    if (from > to) throw domError('IndexSizeError', 'The start is after the end.');
    const after = Math.min(from, text.length) + `${replacement}`.length;
    const moved = (offset, inside) => (offset > to ? offset + after - to : offset > from ? inside : offset);
    state.edited = text.slice(0, from) + replacement + text.slice(to);
    noteStateChange();
    const selections = { select: [from, after], start: [from, from], end: [after, after] };
    state.select(...(selections[mode] ?? [moved(start, from), moved(end, after)]));
  },
};

function defineTextMembers(Class) {
  mixIn(members, Class);
  for (const [name, [read, range]] of Object.entries(SELECTION)) {
    const get = function () {
      const { state } = elementOf(this);
      return state.hasSelection ? read(state) : null;
    };
    defineAccessor(Class.prototype, name, get, function (value) {
      selectable(this).select(...range(selectable(this), value));
    });
  }
}

const TEXT_STATES = {
  'placeholder-shown': (element) => element.has('placeholder') && element.state.text === '',
  'read-write': ({ state }) => state.isWritable,
};
const TEXT_PROPERTIES = {
  autocomplete: 'string',
  placeholder: 'string',
  readOnly: 'boolean',
  required: 'boolean',
  maxLength: ['unsigned', -1],
  minLength: ['unsigned', -1],
};

module.exports = { TEXT_PROPERTIES, TEXT_STATES, TextState, defineTextMembers };
