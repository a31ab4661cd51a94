// Naming the key behind a character or an escape sequence, as xterm, rxvt, PuTTY and the Linux console send them.
// See https://invisible-island.net/xterm/ctlseqs/ctlseqs.html

const ESCAPE = '\x1b';

const PLAIN_KEYS = {
  __proto__: null,
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  ' ': 'space',
  [ESCAPE]: 'escape',
};

/** By the letter that ends the sequence. rxvt sends the first five in lower case with Shift or Ctrl. */
const ARROW_KEYS = { A: 'up', B: 'down', C: 'right', D: 'left', E: 'clear' };
const LETTER_KEYS = { ...ARROW_KEYS, F: 'end', H: 'home', P: 'f1', Q: 'f2', R: 'f3', S: 'f4' };

/** By the number before a tilde. rxvt ends the editing keys with `$` for Shift and `^` for Ctrl. */
const EDITING_KEYS = { 2: 'insert', 3: 'delete', 5: 'pageup', 6: 'pagedown', 7: 'home', 8: 'end' };
const NUMBERED_KEYS = { ...EDITING_KEYS, 1: 'home', 4: 'end', 200: 'paste-start', 201: 'paste-end' };
const FUNCTION_KEY_NUMBERS = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];

/** By a sequence's code, which is what follows the escape, less the modifier. */
const KEYS_BY_CODE = new Map([
  ['[Z', { name: 'tab', shift: true }],
  ['[[5~', { name: 'pageup' }],
  ['[[6~', { name: 'pagedown' }],
]);

function define(names, codeOf, modifiers = {}) {
  for (const [id, name] of Object.entries(names)) KEYS_BY_CODE.set(codeOf(id), { name, ...modifiers });
}

const functionKeys = (ids) => Object.fromEntries(ids.map((id, index) => [id, `f${index + 1}`]));

define(LETTER_KEYS, (letter) => `[${letter}`);
define(LETTER_KEYS, (letter) => `O${letter}`);
define(ARROW_KEYS, (letter) => `[${letter.toLowerCase()}`, { shift: true });
define(ARROW_KEYS, (letter) => `O${letter.toLowerCase()}`, { ctrl: true });
define({ ...NUMBERED_KEYS, ...functionKeys(FUNCTION_KEY_NUMBERS) }, (number) => `[${number}~`);
define(EDITING_KEYS, (number) => `[${number}$`, { shift: true });
define(EDITING_KEYS, (number) => `[${number}^`, { ctrl: true });
define(functionKeys([...'ABCDE']), (letter) => `[[${letter}`);

const UNFINISHED_BODY = /^(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)?$/;
const ENDS_IN_LETTER = /^(?<head>O|\[\[?)(?:(?:\d;)?(?<modifier>\d))?(?<tail>[A-Za-z])$/;
const ENDS_IN_SYMBOL = /^(?<head>\[\[?\d\d?)(?:;(?<modifier>\d))?(?<tail>[~^$])$/;

/** What follows the one or two escapes with which `sequence` starts. */
const bodyOf = (sequence) => sequence.slice(sequence[1] === ESCAPE ? 2 : 1);

/** Whether more characters belong to `sequence`. */
const isUnfinished = (sequence) => sequence[0] === ESCAPE && UNFINISHED_BODY.test(bodyOf(sequence));

function describeSequence(key, body) {
  const parts = (ENDS_IN_LETTER.exec(body) ?? ENDS_IN_SYMBOL.exec(body))?.groups;
  // The modifier is one more than the sum of Shift 1, Alt 2, Ctrl 4 and Meta 8.
  const bits = (parts?.modifier ?? 1) - 1;
  const code = parts ? parts.head + parts.tail : body;
  const modifiers = { ctrl: (bits & 4) !== 0, meta: (bits & 10) !== 0, shift: (bits & 1) !== 0 };
  return { ...key, name: 'undefined', ...modifiers, code, ...KEYS_BY_CODE.get(code) };
}

/** The `key` argument of a 'keypress' event. */
function describeKey(sequence) {
  const meta = sequence[0] === ESCAPE;
  const body = meta ? bodyOf(sequence) || ESCAPE : sequence;
  const key = { sequence, name: PLAIN_KEYS[body], ctrl: false, meta, shift: false };
  if (key.name !== undefined) return key;
  if (meta && (body[0] === '[' || body[0] === 'O')) return describeSequence(key, body);
  if (/^[\dA-Za-z]$/.test(body)) return { ...key, name: body.toLowerCase(), shift: /[A-Z]/.test(body) };
  if (!meta && body <= '\x1a') return { ...key, name: String.fromCharCode(body.charCodeAt(0) + 0x60), ctrl: true };
  return key;
}

module.exports = { ESCAPE, describeKey, isUnfinished };
