// `textarea`.

const { defineControl } = require('browser/forms/control');
const { TEXT_PROPERTIES, TEXT_STATES, TextState, defineTextMembers } = require('browser/forms/text');
const { reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { textOrEmpty } = require('browser/realm/idl');
const { elementOf } = require('browser/tree/records');

class AreaState extends TextState {
  isText = true;
  hasSelection = true;

  get defaultText() {
    return this.element.text;
  }

  sanitize(text) {
    return text.replace(/\r\n?/g, '\n');
  }
}

class HTMLTextAreaElement extends HTMLElement {
  get type() {
    return 'textarea';
  }

  get defaultValue() {
    return elementOf(this).text;
  }

  set defaultValue(value) {
    this.textContent = value;
  }

  get value() {
    return elementOf(this).state.value;
  }

  set value(value) {
    elementOf(this).state.setValue(textOrEmpty(value));
  }

  get textLength() {
    return this.value.length;
  }
}
reflect(HTMLTextAreaElement, { ...TEXT_PROPERTIES, cols: ['unsigned', 20], rows: ['unsigned', 2], wrap: 'string' });
defineTextMembers(HTMLTextAreaElement);
defineControl(HTMLTextAreaElement, {
  createState: (element) => new AreaState(element),
  reset: ({ state }) => state.reset(),
  failures: ({ state }) => state.failures(),
  states: TEXT_STATES,
  cloned({ state }, copy) {
    copy.state.edited = state.edited;
  },
});

module.exports = { HTMLTextAreaElement };
