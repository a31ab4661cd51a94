// What the page calls callbacks, functions and places, and the colour of each.

const { splitLines } = require('highlight');
const { isPage } = require('record');

const LONGEST_SNIPPET = 60;

const shorten = (text) => (text.length > LONGEST_SNIPPET ? `${text.slice(0, LONGEST_SNIPPET - 1)}…` : text);

function snippet(file, line, column = 1) {
  file.lines ??= splitLines(file.text);
  return shorten((file.lines[line - 1] ?? '').slice(column - 1).trim());
}

/** Cuts off what closes the call that a one-line function is an argument of. */
function balanced(text) {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/'.*?'|".*?"|`.*?`|[()[\]{};,]/g)) {
    if ('([{'.includes(mark)) depth++;
    else if (')]}'.includes(mark) ? depth-- === 0 : depth === 0 && ';,'.includes(mark)) return text.slice(0, index);
  }
  return text;
}

const functionName = (func) => func.name ?? '(anonymous)';

/** The first function of the user's in a callback or, if that has no name, its first statement. */
function openingName({ func, line, column, pause }) {
  if (pause) return `rest of ${functionName(func)}`;
  return func.name ?? (balanced(snippet(func.file, line, column)) || functionName(func));
}

const isForeign = (callback) => !callback.isUsers && callback.runs.length > 0;

/** The name of a callback or of one of its runs. I/O goes by its operation, which says more than its handler does. */
function label(subject) {
  const callback = subject.callback ?? subject;
  const { name, kind } = callback;
  const { opening } = subject;
  if (kind === 'io' || kind === 'pool')
    return subject.callback && opening?.func.name ? `${name} → ${opening.func.name}` : name;
  if (opening) return openingName(opening);
  return isForeign(callback) && kind !== 'input' && kind !== 'script' ? `internal ${name}` : name;
}

function hueOf({ kind }) {
  if (isPage && ['io', 'pool'].includes(kind)) return 'task';
  return { pool: 'io', listener: 'input', observer: 'microtask' }[kind] ?? kind;
}

const place = (file, line) => `${file.name.split('/').at(-1)}:${line}`;

Object.assign(exports, { functionName, hueOf, isForeign, label, place, shorten, snippet });
