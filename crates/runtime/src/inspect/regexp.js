// Colours a regular expression. A token's colour comes from its role and from how deeply it is nested.

const { colors, inColor } = require('runtime/inspect/colors');

const FALLBACK_PALETTE = ['green', 'red', 'yellow', 'cyan', 'magenta'];

// Each rule is a pattern whose groups are tokens, how far along the palette each token sits from the current depth,
// and how the depth changes afterwards.
const ESCAPE_RULES = [
  [/(\\[pPu]\{)([^}]*)(\})/y, [0, 1, 0], 0],
  [/(\\k<)([^>]*)(>)/y, [-1, 0, -1], 0],
];
const PATTERN_RULES = [
  ...ESCAPE_RULES,
  [/(\\x[\da-fA-F]{2}|\\\d+|\\[pP]\{|\\.)/sy, [1], 0],
  [/(\()(\?<[=!]|\?[:=!])/y, [0, 0], 1],
  [/(\()(\?<)([^>]*)(>)/y, [0, 0, 1, 0], 1],
  [/(\()/y, [0], 1],
  [/(\))/y, [-1], -1],
  [/(\{)(\d+)(,?)(\d*)(\})/y, [0, 2, 1, 2, 0], 0],
  [/([|*+?^$,])/y, [3], 0],
  [/(\.)/y, [2], 0],
  [/(\[)/y, [0], 1],
  [/(.)/suy, [1], 0],
];
const CLASS_RULES = [
  ...ESCAPE_RULES,
  [/(\])/y, [-1], -1],
  [/(?<!\[)(-)(?!\])/y, [1], 0],
  [/(\\x[\da-fA-F]{2}|\\.|.)/suy, [0], 0],
];

/** `text` is `/source/flags`, perhaps after a class name. */
function highlight(text, names) {
  const known = Array.isArray(names) ? names.filter((name) => name in colors) : [];
  const palette = known.length > 0 ? known : FALLBACK_PALETTE;
  const paint = (token, position) =>
    token === '' ? '' : inColor(token, palette[Math.max(position, 0) % palette.length]);
  const start = text.indexOf('/');
  const end = text.lastIndexOf('/');
  if (start === end) return text;

  const source = text.slice(start + 1, end);
  let painted = text.slice(0, start) + paint('/', 0);
  let rules = PATTERN_RULES;
  let depth = 1;
  for (let at = 0; at < source.length;) {
    for (const [pattern, offsets, change] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(source);
      if (match === null) continue;
      for (let i = 0; i < offsets.length; i++) painted += paint(match[i + 1], depth + offsets[i]);
      if (change !== 0) rules = match[0] === '[' ? CLASS_RULES : PATTERN_RULES;
      depth += change;
      at += match[0].length;
      break;
    }
  }
  return painted + paint('/', 0) + paint(text.slice(end + 1), 1);
}

module.exports = { highlight };
