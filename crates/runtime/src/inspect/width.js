// How many terminal columns a string takes, and the removal of escape sequences, which take none.

// An operating system command up to its terminator, or a control sequence up to its final byte (ECMA-48).
const INTRODUCER = '[\\x1b\\x9b][[\\]()#;?]*';
const COMMAND_WORD = '[-\\w/#&.:=?%@~]';
const COMMAND = `(?:(?:;${COMMAND_WORD}+)*|[a-zA-Z\\d]+(?:;${COMMAND_WORD}*)*)(?:\\x07|\\x1b\\\\|\\x9c)`;
const CONTROL = '(?:\\d{1,4}(?:[;:]\\d{0,4})*)?[\\dA-PR-TZcf-nq-uy=><~]';
const ESCAPE_SEQUENCE = new RegExp(`${INTRODUCER}(?:${COMMAND}|${CONTROL})`, 'g');

const PRINTABLE_ASCII = /^[ -~]*$/;
const INVISIBLE = /(?!\xad)[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u;
// East Asian Wide and Fullwidth (UAX #11), and emoji that are drawn as pictures by default.
const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2329\u232a\u2e80-\u303e\u3041-\u3247\u3250-\ua4c6\ua960-\ua97c\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6b\uff01-\uff60\uffe0-\uffe6\u{16fe0}-\u{1b2fb}\u{1f200}-\u{1f265}\u{20000}-\u{3fffd}]/u;

function stripEscapes(text) {
  return text.includes('\x1b') || text.includes('\x9b') ? text.replace(ESCAPE_SEQUENCE, '') : text;
}

function displayWidth(styled) {
  if (PRINTABLE_ASCII.test(styled)) return styled.length;
  let width = 0;
  for (const character of stripEscapes(styled).normalize('NFC')) {
    if (!INVISIBLE.test(character)) width += WIDE.test(character) ? 2 : 1;
  }
  return width;
}

module.exports = { displayWidth, stripEscapes };
