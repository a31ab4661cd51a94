// Cuts source text into lines of coloured pieces. It is a rough lexer: a mistake only costs a colour.

const KEYWORDS =
  'async await break case catch class const continue default delete do else export extends false finally for from ' +
  'function if import in instanceof let new null of return static switch this throw true try typeof var while yield';
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[\s\S]*?(?:\*\/|$))/.source,
    /(?<string>'(?:\\.|[^\\'\n])*'|"(?:\\.|[^\\"\n])*"|`(?:\\[\s\S]|[^\\`])*`)/.source,
    /(?<number>\b\d[\w.]*)/.source,
    `(?<keyword>(?<![.$])\\b(?:${KEYWORDS.replaceAll(' ', '|')})\\b)`,
  ].join('|'),
  'g',
);
/** Every one of these starts a new line for the engine. */
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const LARGEST_COLOURED = 300_000;

exports.splitLines = (text) => text.split(LINE_BREAK);

/** An array for each line, of `{ text, kind }`. */
exports.highlight = (source) => {
  const lines = [[]];
  const add = (piece, kind) => {
    for (const [index, text] of piece.split(LINE_BREAK).entries()) {
      if (index > 0) lines.push([]);
      if (text !== '') lines.at(-1).push({ text, kind });
    }
  };
  let end = 0;
  for (const match of source.length > LARGEST_COLOURED ? [] : source.matchAll(TOKEN)) {
    add(source.slice(end, match.index));
    add(
      match[0],
      Object.keys(match.groups).find((kind) => match.groups[kind] !== undefined),
    );
    end = match.index + match[0].length;
  }
  add(source.slice(end));
  return lines;
};
