// The keyboard: its events, and what keys do to the element that has the focus.

const { fire } = require('browser/events/target');
const { simulateClick } = require('browser/input/click');
const { applyKey, insertText } = require('browser/input/editing');
const { focusElement, focusNext } = require('browser/input/focus');
const realm = require('browser/realm');
const { selectAll, specificity } = require('browser/tree/query');
const { isDisabled } = require('browser/tree/states');

const BUTTONS = 'button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])';
const ARROWS = { __proto__: null, ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

const modifiers = { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false };
/** The element on which Space went down, to be clicked when it comes up. */
let armed = null;

const is = (element, selector) => element !== null && specificity(element, selector) >= 0;
const held = (key) => (modifiers.shiftKey && key.shifted) || key;

function send(type, { key, code, keyCode, text, modifier }) {
  const { focused, body, documentElement } = realm.document;
  const charCode = type === 'keypress' ? text.codePointAt(0) : 0;
  const codes = { keyCode: charCode || keyCode, which: charCode || keyCode, charCode, location: modifier ? 1 : 0 };
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: realm.global,
    key,
    code,
    ...codes,
    ...modifiers,
  };
  return fire((focused ?? body ?? documentElement ?? realm.document).object, type, init, 'KeyboardEvent');
}

function applyArrow(element, key) {
  const { state } = element;
  if (element.name.html === 'select') return require('browser/forms/select').moveSelection(element, ARROWS[key]);
  if (state?.type === 'radio') {
    const group = state.group.filter((radio) => !isDisabled(radio));
    const next = group.at((group.indexOf(element) + ARROWS[key]) % group.length);
    focusElement(next);
    return simulateClick(next, true);
  }
  const { value } = state;
  state.stepBy(key === 'ArrowUp' || key === 'ArrowRight' ? 1 : -1);
  if (state.value !== value) require('browser/forms/control').fireInputAndChange(element);
}

function actOnKeyDown({ key }) {
  const { document } = realm;
  const { focused } = document;
  const isVertical = key === 'ArrowUp' || key === 'ArrowDown';
  const takesArrows = `select, input:is([type=radio], [type=range]${isVertical ? ', [type=number]' : ''})`;
  if (key === 'Tab') focusNext(document, modifiers.shiftKey ? -1 : 1);
  else if (key === 'Escape') selectAll(document, 'dialog:modal').at(-1)?.object.requestClose();
  else if (key in ARROWS && is(focused, takesArrows)) applyArrow(focused, key);
  else if (focused?.state?.isText) applyKey(focused, key, modifiers);
  else if (key === ' ' && is(focused, `${BUTTONS}, input:is([type=checkbox], [type=radio])`)) armed = focused;
}

function actOnEnter(element) {
  if (is(element, BUTTONS)) return simulateClick(element, true);
  if (element.name.html === 'textarea') return insertText(element, '\n');
  if (element.name.html !== 'input') return;
  const init = { bubbles: true, cancelable: true, composed: true, inputType: 'insertLineBreak' };
  if (element.state.isText && !fire(element.object, 'beforeinput', init, 'InputEvent')) return;
  element.state.commit();
  const form = element.steps.formOf(element);
  if (form !== null) require('browser/forms/form').submitImplicitly(form);
}

/** Text that comes with no key, as from an input method. */
function enterText(text) {
  const { focused } = realm.document;
  if (focused?.state?.isText) insertText(focused, text);
  else if (focused?.object.isContentEditable)
    throw require('runtime/errors').notImplemented('Typing in a contenteditable element');
}

function keyDown(pressed) {
  if (pressed.modifier) modifiers[pressed.modifier] = true;
  const key = held(pressed);
  if (!send('keydown', key)) return;
  if (key.key === 'Enter' && is(realm.document.focused, 'a[href]')) return simulateClick(realm.document.focused, true);
  actOnKeyDown(key);
  if (key.text === '' || modifiers.ctrlKey || modifiers.altKey || modifiers.metaKey || !send('keypress', key)) return;
  if (key.key !== 'Enter') enterText(key.text);
  else if (realm.document.focused !== null) actOnEnter(realm.document.focused);
}

function keyUp(released) {
  if (released.modifier) modifiers[released.modifier] = false;
  const button = armed;
  armed = null;
  if (send('keyup', held(released)) && button !== null && button === realm.document.focused)
    simulateClick(button, true);
}

module.exports = { enterText, keyDown, keyUp };
