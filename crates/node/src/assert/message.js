// The text of a failed comparison, with its diff.

const { inspect } = require('runtime/inspect');
const { isError, isObject } = require('runtime/inspect/reflect');
const { editScript, ONLY_ACTUAL, SHARED } = require('node/util/diff');
const { supportsColor } = require('node/util/style');

const DIFF_HEADINGS = {
  __proto__: null,
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
};
/** Two values this short together go on one line. */
const INLINE_LENGTH = 12;
const CONTEXT_LINES = 5;
const MOST_LINES = 50;
const DEFAULT_COLUMNS = 80;

const NO_INK = { green: '', red: '', blue: '', gray: '', normal: '' };
const INK = { green: '\x1b[32m', red: '\x1b[31m', blue: '\x1b[34m', gray: '\x1b[90m', normal: '\x1b[39m' };

/** One property to a line and in a fixed order, so that lines can be compared. */
function spelledOut(value) {
  const options = { compact: false, customInspect: false, depth: 1000, maxArrayLength: Infinity };
  return inspect(value, { ...options, showHidden: false, showProxy: false, sorted: true, getters: true });
}

/** Two errors never have the same stack, and that is not what is being compared. */
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  const hide = (key, value) => Object.defineProperty(copy, key, { value });
  hide('message', error.message);
  hide('stack', undefined);
  if (Object.hasOwn(error, 'cause')) hide('cause', isError(error.cause) ? withoutStack(error.cause) : error.cause);
  return copy;
}

const hasIdentity = (value) => isObject(value) || typeof value === 'function';
const legend = (ink) => `${ink.green}+ actual${ink.normal} ${ink.red}- expected${ink.normal}`;

function characterDiff(actual, expected, ink) {
  const paint = ([side, character]) => {
    const changed = side === ONLY_ACTUAL ? ink.green : ink.red;
    return `${side === SHARED ? ink.normal : changed}${character}${ink.normal}`;
  };
  return `${ink.green}actual${ink.normal} ${ink.red}expected${ink.normal}\n\n${editScript(actual, expected).map(paint).join('')}`;
}

/** Points at the first difference, unless that is plain to see or the lines would wrap. */
function caretLine(actual, expected) {
  const columns = process.stderr.isTTY ? process.stderr.columns : DEFAULT_COLUMNS;
  if (actual.length + expected.length > columns) return '';
  const index = actual.split('').findIndex((character, i) => character !== expected[i]);
  return index < 3 ? '' : `\n${' '.repeat(index + 2)}^`;
}

function singleLineDiff(actual, expected, actualText, expectedText, ink) {
  const stringCount = [actual, expected].filter((value) => typeof value === 'string').length;
  const isShort = actualText.length + expectedText.length - 2 * stringCount <= INLINE_LENGTH;
  if (isShort && (actual !== 0 || expected !== 0)) return `\n${actualText} !== ${expectedText}`;
  if (stringCount === 2 && ink !== NO_INK) return characterDiff(actualText, expectedText, ink);
  const lines = `${ink.green}+${ink.normal} ${actualText}\n${ink.red}-${ink.normal} ${expectedText}`;
  return `${legend(ink)}\n\n${lines}${caretLine(actualText, expectedText)}`;
}

const isSameButForComma = (a, b) => a === b || `${a},` === b || a === `${b},`;

function multiLineDiff(actualLines, expectedLines, { actual, operator }, ink) {
  const isPartial = operator === 'partialDeepStrictEqual' && ink !== NO_INK;
  const lines = [];
  let shared = [];
  let hasSkipped = false;
  const flushShared = (isLast) => {
    const skips = !isLast && shared.length > CONTEXT_LINES + 2;
    if (skips) lines.push(...shared.slice(0, CONTEXT_LINES), `${ink.blue}...${ink.normal}`, shared.at(-1));
    else lines.push(...(isLast ? shared.slice(0, CONTEXT_LINES) : shared));
    hasSkipped ||= skips;
    shared = [];
  };
  for (const [side, line, twin] of editScript(
    actualLines,
    expectedLines,
    isObject(actual) ? isSameButForComma : undefined,
  )) {
    if (side === SHARED) {
      shared.push(`${ink.normal}  ${line.endsWith(',') ? line : twin}`);
      continue;
    }
    flushShared(false);
    if (side !== ONLY_ACTUAL) lines.push(`${ink.red}-${ink.normal} ${line}`);
    else lines.push(isPartial ? `${ink.gray}  ${line}${ink.normal}` : `${ink.green}+${ink.normal} ${line}`);
  }
  flushShared(true);
  const key = isPartial ? `${ink.gray}actual${ink.normal} ${ink.red}- expected${ink.normal}` : legend(ink);
  return `${key}${hasSkipped ? '\n... Skipped lines' : ''}\n\n${lines.join('\n').trimEnd()}`;
}

function describeDifference(failure, ink) {
  const { actual, expected, operator, message, diff } = failure;
  const actualLines = spelledOut(actual).split('\n');
  const expectedLines = spelledOut(expected).split('\n');
  const wantsIdentity =
    operator === 'strictEqual' && hasIdentity(actual) && typeof actual === typeof expected && expected !== null;
  let heading = wantsIdentity ? 'Expected "actual" to be reference-equal to "expected":' : DIFF_HEADINGS[operator];
  let body;
  if (actualLines.length === 1 && expectedLines.length === 1 && !(isObject(actual) && isObject(expected))) {
    body = singleLineDiff(actual, expected, actualLines[0], expectedLines[0], ink);
  } else if (actualLines.join('\n') === expectedLines.join('\n')) {
    heading = 'Values have same structure but are not reference-equal:';
    const isCut = actualLines.length > MOST_LINES && diff !== 'full';
    body = isCut
      ? `\n... Skipped lines\n${actualLines.slice(0, MOST_LINES).join('\n')}\n...}`
      : `\n${actualLines.join('\n')}`;
  } else {
    body = multiLineDiff(actualLines, expectedLines, failure, ink);
  }
  return `${message || heading}\n${body}\n`;
}

function describeSameness({ actual, operator, diff }, ink) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    heading = hasIdentity(actual)
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = spelledOut(actual).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  if (lines.length > MOST_LINES && diff !== 'full')
    lines.splice(MOST_LINES - 4, Infinity, `${ink.blue}...${ink.normal}`);
  return `${heading}\n\n${lines.join('\n')}\n`;
}

function describePair({ actual, expected, operator, diff }) {
  const cut = (text, length) => (text.length > length && diff !== 'full' ? `${text.slice(0, length - 3)}...` : text);
  const texts = [spelledOut(actual), spelledOut(expected)];
  if (operator === 'notDeepEqual' && texts[0] === texts[1]) {
    return cut(`Expected "actual" not to be loosely deep-equal to:\n\n${texts[0]}`, 1024);
  }
  const [left, right] = texts.map((text) => cut(text, 512));
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') return `${left} ${operator} ${right}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  return `Expected values ${not}to be loosely deep-equal:\n\n${left}\n\nshould ${not}loosely deep-equal\n\n${right}`;
}

/** The caller's own `message` replaces the heading of a diff, and the whole text of anything else. */
function describeFailure(details) {
  const { message, actual, expected, operator } = details;
  const hasDiff = operator in DIFF_HEADINGS;
  if (message !== undefined && message !== null && !hasDiff) return String(message);
  const areErrors = isError(actual) && isError(expected);
  const failure = areErrors ? { ...details, actual: withoutStack(actual), expected: withoutStack(expected) } : details;
  const ink = supportsColor(process.stderr) ? INK : NO_INK;
  if (hasDiff) return describeDifference(failure, ink);
  return operator === 'notStrictEqual' || operator === 'notDeepStrictEqual'
    ? describeSameness(failure, ink)
    : describePair(failure);
}

module.exports = { describeFailure };
