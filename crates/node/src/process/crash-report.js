// The report of a fatal error: the source line, a caret, and the error with only the program's own frames.

const { framesOf, stackOfError } = native('errors');
const { classOf } = native('introspect');
const { inlineSources } = require('node/module/sources');

/** A minified file's line is cut to this many characters around the caret. */
const EXCERPT_WIDTH = 200;
const INTERNAL_FRAME = /\n +at (?:[^\n]* \()?node:[^\n]*?:\d+:\d+\)?(?=( \{)?$)/gm;

const isOwn = (file) => typeof file === 'string' && file !== '' && !file.startsWith('node:');

/** `[file, line, column]` in the program's own code, or undefined. */
function placeOf(error, site) {
  const isError = classOf(error) === 'Error';
  const made = isError ? framesOf(stackOfError(error)) : [];
  // A syntax error's place is in the text that was being compiled, which is on no stack.
  if (isError && isOwn(error.fileName) && error.fileName !== made[0]?.[1] && error instanceof SyntaxError) {
    return [error.fileName, error.lineNumber, error.columnNumber];
  }
  const thrown = framesOf(site);
  const frames = isOwn(thrown[0]?.[1]) && !isError ? thrown : [...made, ...thrown];
  return frames.find((frame) => isOwn(frame[1]))?.slice(1);
}

function sourceOf(file) {
  if (inlineSources.has(file)) return inlineSources.get(file);
  const path = file.startsWith('file:') ? require('node/url/file').fileURLToPath(file) : file;
  return native('module').isFile(path) ? native('module').readSource(path) : undefined;
}

function excerpt([file, line, column]) {
  const text = sourceOf(file)?.split(/\r\n|[\n\r\u2028\u2029]/)[line - 1];
  if (text === undefined) return '';
  const characters = [...text];
  const start = characters.length > EXCERPT_WIDTH ? Math.max(0, column - 1 - EXCERPT_WIDTH / 2) : 0;
  const indent = characters.slice(start, column - 1).map((character) => (character === '\t' ? '\t' : ' '));
  return `${file}:${line}\n${characters.slice(start, start + EXCERPT_WIDTH).join('')}\n${indent.join('')}^\n\n`;
}

function describe(error) {
  if (Object(error) !== error) return String(error);
  const { inspect } = require('runtime/inspect');
  return inspect(error, { customInspect: false, depth: 5 }).replace(INTERNAL_FRAME, '');
}

function attempt(make, fallback) {
  try {
    return make();
  } catch {
    return fallback;
  }
}

exports.print = (error, site) => {
  const source = attempt(() => excerpt(placeOf(error, site)), '');
  const description = attempt(() => describe(error), 'Uncaught exception that cannot be shown');
  process._rawDebug('%s', `${source}${description}\n\ngyre v${process.versions.gyre}`);
};
