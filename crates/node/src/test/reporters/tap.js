// The Test Anything Protocol, version 13 (https://testanything.org/tap-version-13-specification.html).

const { inspect } = require('runtime/inspect');
const { isError, isObject } = require('runtime/inspect/reflect');
const { isDate } = require('runtime/types');
const { causeOf } = require('node/test/failure');

const ESCAPES = {
  '\b': '\\\\b',
  '\f': '\\\\f',
  '\t': '\\\\t',
  '\n': '\\\\n',
  '\r': '\\\\r',
  '\v': '\\\\v',
  '\\': '\\\\',
  '#': '\\#',
};
const DIRECTIVES = { skip: 'SKIP', todo: 'TODO', expectFailure: 'EXPECTED FAILURE' };
const FRAME_PREFIX = /^\s+at /;

const escapeLine = (text) => `${text}`.replace(/[\b\f\t\n\r\v\\#]/g, (character) => ESCAPES[character]);
const indented = (lines) => lines.map((line) => `  ${line}`);
const block = (key, lines) => [`${key}: |-`, ...indented(lines)];

/** The lines of one YAML entry. */
function yaml(key, value, ancestors = []) {
  if (value === undefined) return [];
  if (value === null) return [`${key}: ~`];
  if (typeof value === 'string' && value.includes('\n')) return block(key, value.split(/\r?\n/));
  if (!isObject(value) || isDate(value) || (Object.getPrototypeOf(value)?.[inspect.custom] && !isError(value))) {
    return [`${key}: ${inspect(value, { colors: false, breakLength: Infinity })}`];
  }
  if (ancestors.includes(value)) return [`${key}: <Circular>`];
  const inside = [...ancestors, value];
  const entries = isError(value)
    ? errorEntries(value, inside)
    : Object.entries(value).flatMap((entry) => yaml(...entry, inside));
  return [`${key}:`, ...indented(entries)];
}

function errorEntries(error, ancestors) {
  const { code: _code, cause: _cause, ...own } = error;
  const cause = causeOf(error);
  const source = isError(cause) ? cause : error;
  const isComparison = 'expected' in source && 'actual' in source;
  const fields = {
    ...own,
    error: source.message,
    code: source.code ?? error.code,
    name: source.name === 'Error' ? undefined : source.name,
    ...(isComparison && { expected: source.expected, actual: source.actual, operator: source.operator }),
  };
  const frames = `${source.stack}`.split(/\r?\n/).filter((line) => FRAME_PREFIX.test(line));
  const stack =
    frames.length === 0
      ? []
      : block(
          'stack',
          frames.map((frame) => frame.replace(FRAME_PREFIX, '')),
        );
  return [...Object.entries(fields).flatMap((entry) => yaml(...entry, ancestors)), ...stack];
}

function resultLines(data) {
  const { duration_ms: duration, type, error } = data.details;
  const mark = Object.keys(DIRECTIVES).find((key) => data[key] !== undefined);
  const reason = typeof data[mark] === 'string' ? ` ${escapeLine(data[mark])}` : '';
  const directive = mark === undefined ? '' : ` # ${DIRECTIVES[mark]}${reason}`;
  const details = [...yaml('duration_ms', duration), ...yaml('type', type)];
  if (error !== undefined) {
    if (data.file) details.push(...yaml('location', `${data.file}:${data.line}:${data.column}`));
    details.push(...errorEntries(error, [error]));
  }
  const verdict = `${error === undefined ? 'ok' : 'not ok'} ${data.testNumber} - ${escapeLine(data.name)}${directive}`;
  return [verdict, ...indented(['---', ...details, '...'])];
}

function linesFor(type, data) {
  switch (type) {
    case 'test:start':
      return [`# Subtest: ${escapeLine(data.name)}`];
    case 'test:pass':
    case 'test:fail':
      return resultLines(data);
    case 'test:plan':
      return [`1..${data.count}`];
    case 'test:diagnostic':
    case 'test:log':
      return [`# ${escapeLine(data.message)}`];
    case 'test:stderr':
    case 'test:stdout':
      return data.message.split(/\r?\n/).flatMap((line) => (line === '' ? [] : `# ${escapeLine(line)}`));
    default:
      return [];
  }
}

function createReporter() {
  let header = 'TAP version 13\n';
  return {
    onEvent(type, data) {
      const lines = linesFor(type, data).map((line) => `${'    '.repeat(data.nesting ?? 0)}${line}\n`);
      const text = header + lines.join('');
      header = '';
      return text;
    },
  };
}

module.exports = { createReporter };
