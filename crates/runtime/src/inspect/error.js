// How `inspect` shows an error: its stack under its real class name, shortened and coloured.

const { host } = require('runtime/inspect/format');
const { indentLines } = require('runtime/inspect/layout');
const { isError } = require('runtime/inspect/reflect');

const FRAME_START = '\n    at';
const BUILT_IN_FRAME = /^ {4}at (?:[^/\\(]+ \(|)node:.+:\d+:\d+\)?$/;
const PACKAGE_NAME = /(?<=[/\\]node_modules[/\\])(?:@[^/\\]+[/\\])?[^/\\]+/g;
/** SpiderMonkey's own, which the stack already tells. */
const POSITION_KEYS = ['fileName', 'lineNumber', 'columnNumber'];
const SHORTEST_SHARED_RUN = 4;
const SHORTEST_REPEAT = 3;

/** An error's getters may throw; the rest of it is still worth showing. */
function read(error, key) {
  try {
    return error[key];
  } catch {
    return undefined;
  }
}

function summaryOf(error) {
  try {
    return Error.prototype.toString.call(error);
  } catch {
    return Object.prototype.toString.call(error);
  }
}

function stackOf(error, printer) {
  const stack = read(error, 'stack');
  if (!stack) return summaryOf(error);
  if (typeof stack === 'string') return stack;
  printer.ancestors.push(error);
  // A stack has no level, so it is neither cut short nor put on one line.
  const text = printer.showNested(stack, Number.NaN, 4);
  printer.ancestors.pop();
  return `${summaryOf(error)}\n    ${text}`;
}

function chooseKeys(keys, error, stack, showHidden) {
  const isInStack = (key) => {
    if (key !== 'name' && key !== 'message' && key !== 'stack') return false;
    const value = read(error, key);
    return typeof value !== 'string' || stack.includes(value);
  };
  const isEngines = (key) => POSITION_KEYS.includes(key) && !Object.getOwnPropertyDescriptor(error, key).enumerable;
  // `stack` becomes an own property only when it is first read, which may have been after `keys` were listed.
  const all = showHidden && Object.hasOwn(error, 'stack') ? [...new Set(['stack', ...keys])] : keys;
  const chosen = all.filter((key) => !(showHidden ? isEngines(key) : isInStack(key)));
  const addIfOwn = (key) => Object.hasOwn(error, key) && !chosen.includes(key) && chosen.push(key);
  addIfOwn('cause');
  if (Array.isArray(read(error, 'errors'))) addIfOwn('errors');
  return chosen;
}

/** A subclass that sets no `name` has its parent's at the top of the stack. */
function withClassName(stack, error, outline) {
  const name = read(error, 'name') ?? outline.name ?? 'Error';
  if (typeof name !== 'string') return stack.replace(String(name), (text) => `${text} [${outline.title('', 'Error')}]`);
  const written = outline.name === null ? /^(?:[A-Z][\w ()[\]-]*?(?=:|\n {4}at)|\w*Error$)/.exec(stack)?.[0] : name;
  if (written === undefined) return stack;
  const isHeading = stack.startsWith(written) && ':\n'.includes(stack[written.length] ?? ':');
  if (outline.name !== null && !(name.endsWith('Error') && isHeading)) return stack;
  const title = outline.title('', written);
  return (title.includes(written) ? title : `${title} [${written}]`) + stack.slice(written.length);
}

function matchLength(a, aStart, b, bStart) {
  let length = 0;
  while (aStart + length < a.length && a[aStart + length] === b[bStart + length]) length++;
  return length;
}

/** Keeps the two ends of the first run of frames that the cause, which is printed next, has too. */
function foldSharedFrames(frames, cause, printer) {
  const causeStack = stackOf(cause, printer);
  const start = causeStack.indexOf(FRAME_START);
  if (start === -1) return;
  const causeFrames = causeStack.slice(start + 1).split('\n');
  for (let i = 0; i < frames.length; i++) {
    const length = matchLength(frames, i, causeFrames, causeFrames.indexOf(frames[i]));
    if (length < SHORTEST_SHARED_RUN) continue;
    const note = `    ... ${length - 2} lines matching cause stack trace ...`;
    frames.splice(i + 1, length - 2, printer.style(note, 'undefined'));
    return;
  }
}

/** The period and number of repeats that cover the most frames from `start`. */
function longestRepeat(frames, start) {
  let best = { period: 0, repeats: 0 };
  for (
    let next = frames.indexOf(frames[start], start + 1);
    next !== -1;
    next = frames.indexOf(frames[start], next + 1)
  ) {
    if (frames.length - next <= best.period * best.repeats) break;
    const period = next - start;
    const repeats = Math.floor(matchLength(frames, next, frames, start) / period);
    if (period * repeats > best.period * best.repeats) best = { period, repeats };
  }
  return best;
}

function foldRecursion(frames, printer) {
  for (let i = 0; i < frames.length; i++) {
    const { period, repeats } = longestRepeat(frames, i);
    if (period * repeats < SHORTEST_REPEAT) continue;
    const what = repeats > 1 ? `${period} lines ${repeats} times...` : 'lines ...';
    const note = `    ... collapsed ${period * repeats} duplicate lines matching above ${what}`;
    frames.splice(i + period, period * repeats, printer.style(note, 'undefined'));
    i += period;
  }
}

/** The working directory's name, or '' when there is none or it has been removed. */
function workingDirectory() {
  try {
    return host.cwd?.() ?? '';
  } catch {
    return '';
  }
}

function colorFrame(frame, folder, printer) {
  if (BUILT_IN_FRAME.test(frame)) return printer.style(frame, 'undefined');
  const line = frame.replace(PACKAGE_NAME, (name) => printer.style(name, 'module'));
  const at = folder === '' ? -1 : line.indexOf(folder);
  if (at === -1) return line;
  let start = line.endsWith('file://', at) ? at - 'file://'.length : at;
  const isWrapped = line[start - 1] === '(' && line.endsWith(')');
  if (line[start - 1] === '(') start--;
  const end = at + folder.length + 1;
  const rest = isWrapped ? line.slice(end, -1) + printer.style(')', 'undefined') : line.slice(end);
  return line.slice(0, start) + printer.style(line.slice(start, end), 'undefined') + rest;
}

function showFrames(text, error, printer) {
  const frames = text.split('\n');
  const cause = read(error, 'cause');
  if (isError(cause)) foldSharedFrames(frames, cause, printer);
  if (frames.length > 10) foldRecursion(frames, printer);
  if (!printer.settings.colors) return frames.join('\n');
  const folder = workingDirectory();
  return frames.map((frame) => colorFrame(frame, folder, printer)).join('\n');
}

function outlineError(outline, error, printer) {
  const written = stackOf(error, printer);
  outline.kind = 'Error';
  outline.keys = chooseKeys(outline.keys, error, written, printer.settings.showHidden);
  const stack = withClassName(written, error, outline);

  // The message may itself quote a stack trace.
  const message = read(error, 'message');
  const messageAt = typeof message === 'string' ? stack.indexOf(message) : -1;
  const framesAt = stack.indexOf(FRAME_START, messageAt > 0 ? messageAt + message.length : 0) + 1;
  const text =
    framesAt === 0 ? `[${stack}]` : stack.slice(0, framesAt) + showFrames(stack.slice(framesAt), error, printer);
  outline.setHead(indentLines(text, printer.indent));
}

module.exports = { outlineError };
