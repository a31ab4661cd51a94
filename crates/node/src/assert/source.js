// Finds the text of the call that failed, for the message of `assert.ok`.

const { callSites } = require('runtime/errors/stack');

const CALLEE_BEFORE = /(?:[\p{ID_Start}$_][\p{ID_Continue}$]*(?:\??\.[\p{ID_Continue}$]*|\[[^\]]*\]?)*)?$/u;
const STRING_OR_BRACKET = /(["'`])(?:\\.|(?!\1)[^\\])*\1|\/\*.*?\*\/|[()]/g;
const CONTROL_CHARACTER = /(?!\t)\p{Cc}/gu;
/** Bounds the work on minified files, whose lines run to megabytes. */
const LONGEST_CALLEE = 200;

function readLine(file, number) {
  try {
    const path = file.startsWith('file:') ? require('node/url').fileURLToPath(file) : file;
    const text = require('node/fs').readFileSync(path, 'utf8');
    return text.replace(/^\ufeff/, '').split(/\r\n?|[\n\u2028\u2029]/, number)[number - 1];
  } catch {
    return undefined;
  }
}

/** Just past the parenthesis that closes the first one from `start`, or the end of the line. */
function endOfArguments(line, start) {
  let depth = 0;
  for (const match of line.slice(start).matchAll(STRING_OR_BRACKET)) {
    if (match[0] === '(') depth++;
    else if (match[0] === ')' && --depth === 0) return start + match.index + 1;
  }
  return line.length;
}

/** The first line of the call to `fn`; undefined when the source is not in a file. */
function callTextAbove(fn) {
  const [site] = callSites(1, fn);
  const line = site?.getFileName() ? readLine(site.getFileName(), site.getLineNumber()) : undefined;
  if (line === undefined) return undefined;
  const column = site.getColumnNumber() - 1;
  const [before] = CALLEE_BEFORE.exec(line.slice(Math.max(0, column - LONGEST_CALLEE), column));
  const call = line.slice(column - before.length, endOfArguments(line, column));
  return call.replace(CONTROL_CHARACTER, (character) => JSON.stringify(character).slice(1, -1)) || undefined;
}

module.exports = { callTextAbove };
