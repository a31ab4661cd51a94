// What keys do in a text field.

const { fire } = require('browser/events/target');
const { integerOf } = require('browser/html/define');
const { noteChange } = require('browser/tree/records');

/** The offset one character or word before or after `offset`. */
function neighbour(text, offset, isForward, isByWord) {
  if (isForward) return offset + (isByWord ? /^\W*\w*/ : /^.?/su).exec(text.slice(offset))[0].length;
  const before = text.slice(Math.max(offset - 1000, 0), offset);
  return offset - (isByWord ? /\w*\W*$/ : /.?$/su).exec(before)[0].length;
}

const lineStart = (text, offset) => (offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1);
const lineEnd = (text, offset) => `${text}\n`.indexOf('\n', offset);

function verticalMove(text, caret, isDown) {
  const edge = isDown ? lineEnd(text, caret) + 1 : lineStart(text, caret) - 1;
  if (edge < 0 || edge > text.length) return isDown ? text.length : 0;
  return Math.min(lineStart(text, edge) + caret - lineStart(text, caret), lineEnd(text, edge));
}

/** Undefined for a key that does not move the caret. */
function caretAfter({ text, start, end, caret: unbounded }, key, { ctrlKey, shiftKey }) {
  const caret = Math.min(unbounded, text.length);
  switch (key) {
    case 'ArrowLeft':
      return start < end && !shiftKey ? start : neighbour(text, caret, false, ctrlKey);
    case 'ArrowRight':
      return start < end && !shiftKey ? end : neighbour(text, caret, true, ctrlKey);
    case 'ArrowUp':
    case 'ArrowDown':
      return verticalMove(text, caret, key === 'ArrowDown');
    case 'Home':
      return ctrlKey ? 0 : lineStart(text, caret);
    case 'End':
      return ctrlKey ? text.length : lineEnd(text, caret);
    default:
      return undefined;
  }
}

function announce(field, type, inputType, data) {
  return fire(
    field.object,
    type,
    { bubbles: true, cancelable: type === 'beforeinput', composed: true, inputType, data },
    'InputEvent',
  );
}

/** `range(state)` gives the offsets of what `inserted` replaces. It is asked after `beforeinput`, which may move them. */
function edit(field, inputType, inserted, range) {
  const { state } = field;
  const data = inputType === 'insertText' ? inserted : null;
  if (!state.isWritable || !announce(field, 'beforeinput', inputType, data)) return;
  const [from, to] = range(state);
  const text = state.text.slice(0, from) + inserted + state.text.slice(to);
  const isRefused =
    state.type === 'number' ? /[^\d.e+-]/i.test(inserted) : text.length > integerOf(field, 'maxlength', text.length, 0);
  if (inserted === '' ? from === to : isRefused) return;
  state.uncommitted ??= state.value;
  Object.assign(state, { edited: text, wasTyped: true, anchor: from + inserted.length, caret: from + inserted.length });
  noteChange();
  announce(field, 'input', inputType, data);
}

function insertText(field, text) {
  edit(field, text === '\n' ? 'insertLineBreak' : 'insertText', text, ({ start, end }) => [start, end]);
}

function erase(field, isForward, isByWord) {
  const inputType = `delete${isByWord ? 'Word' : 'Content'}${isForward ? 'Forward' : 'Backward'}`;
  edit(field, inputType, '', ({ text, start, end }) => {
    const other = start < end ? end : neighbour(text, start, isForward, isByWord);
    return [Math.min(start, other), Math.max(start, other)];
  });
}

/** The default action of `keydown`. */
function applyKey(field, key, modifiers) {
  const { state } = field;
  if (key === 'Backspace' || key === 'Delete') return erase(field, key === 'Delete', modifiers.ctrlKey);
  if (modifiers.ctrlKey && key.toLowerCase() === 'a') return state.select(0, state.text.length);
  const caret = caretAfter(state, key, modifiers);
  if (caret !== undefined) Object.assign(state, { anchor: modifiers.shiftKey ? state.anchor : caret, caret });
}

module.exports = { applyKey, insertText };
