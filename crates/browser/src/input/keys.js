// The keys of a US keyboard: https://w3c.github.io/uievents-code/

const NAMED = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
};
const MODIFIERS = { Shift: [16, 'shiftKey'], Control: [17, 'ctrlKey'], Alt: [18, 'altKey'], Meta: [91, 'metaKey'] };
/** By code: the key code, and the characters without and with Shift. */
const PRINTING = {
  Space: [32, '  '],
  Semicolon: [186, ';:'],
  Equal: [187, '=+'],
  Comma: [188, ',<'],
  Minus: [189, '-_'],
  Period: [190, '.>'],
  Slash: [191, '/?'],
  Backquote: [192, '`~'],
  BracketLeft: [219, '[{'],
  Backslash: [220, '\\|'],
  BracketRight: [221, ']}'],
  Quote: [222, `'"`],
};
for (const [digit, symbol] of Array.from(')!@#$%^&*(').entries())
  PRINTING[`Digit${digit}`] = [48 + digit, digit + symbol];
for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')
  PRINTING[`Key${letter}`] = [letter.charCodeAt(0), letter.toLowerCase() + letter];
for (let number = 1; number <= 12; number++) NAMED[`F${number}`] = 111 + number;

/** By name, code or character: `{ key, code, keyCode, text }`, with `shifted` or `modifier` if it has such. */
const keys = new Map();
for (const [key, keyCode] of Object.entries(NAMED))
  keys.set(key, { key, code: key, keyCode, text: key === 'Enter' ? '\r' : '' });
for (const [key, [keyCode, modifier]] of Object.entries(MODIFIERS))
  keys.set(key, { key, code: `${key}Left`, keyCode, text: '', modifier });
for (const [code, [keyCode, characters]] of Object.entries(PRINTING)) {
  const [plain, shifted] = Array.from(characters, (key) => ({ key, code, keyCode, text: key }));
  keys
    .set(shifted.key, shifted)
    .set(plain.key, plain)
    .set(code, { ...plain, shifted });
}
keys.set('ControlOrMeta', keys.get('Control'));

module.exports = { keys };
