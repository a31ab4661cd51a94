// JUnit XML. A test with subtests becomes a test suite.

const { inspect } = require('runtime/inspect');
const { hostname } = require('node/os');

const ENTITIES = { '&': '&amp;', '<': '&lt;', '"': '&quot;', '\n': '&#10;' };
/** XML has no way to write the other control characters. */
const FORBIDDEN = /(?![\t\n\r])\p{Cc}/gu;

const escapeXml = (text, special) => `${text}`.replace(FORBIDDEN, '').replace(special, (found) => ENTITIES[found]);
const indented = (line) => `\t${line}`;

/** An element is a list of lines; raw text stays at the margin by being part of the line before it. */
function element(tag, attributes, children = [], text = undefined) {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = `<${tag}${pairs.map(([key, value]) => ` ${key}="${escapeXml(value, /[&<"\n]/g)}"`).join('')}`;
  if (text !== undefined) return [`${start}>\n${escapeXml(text, /[&<]/g)}`, `</${tag}>`];
  return children.length === 0 ? [`${start}/>`] : [`${start}>`, ...children.map(indented), `</${tag}>`];
}

const seconds = ({ details }) => (details.duration_ms / 1000).toFixed(6);
const isSkipped = ({ skip, todo }) => skip !== undefined || todo !== undefined;

function testCase(result) {
  const { name, classname = 'test', file, skip, todo } = result;
  const { error } = result.details;
  const children = [];
  if (skip !== undefined) children.push(...element('skipped', { type: 'skipped', message: skip }));
  if (todo !== undefined) children.push(...element('skipped', { type: 'todo', message: todo }));
  if (error !== undefined) {
    const text = inspect(error, { colors: false, breakLength: Infinity });
    children.push(...element('failure', { type: error.failureType, message: error.message.trim() }, [], text));
  }
  return element('testcase', { name, time: seconds(result), classname, file, failure: error?.message }, children);
}

function testSuite(result, { lines, results, timestamp }) {
  const attributes = {
    name: result.name,
    time: seconds(result),
    disabled: 0,
    errors: 0,
    tests: results.length,
    failures: results.filter(({ details }) => details.error !== undefined).length,
    skipped: results.filter(isSkipped).length,
    timestamp,
    hostname: hostname(),
  };
  return element('testsuite', attributes, lines);
}

function createReporter() {
  const group = () => ({ lines: [], results: [], timestamp: new Date().toISOString() });
  /** The document, then each test that has started and has no result yet. */
  const open = [group()];

  function onEvent(type, data) {
    if (type === 'test:start') {
      open.length = Math.min(open.length, data.nesting + 1);
      open.push(group());
    } else if (type === 'test:pass' || type === 'test:fail') {
      const own = open.pop();
      const parent = open.at(-1);
      for (const line of own.results.length > 0 ? testSuite(data, own) : testCase(data)) parent.lines.push(line);
      parent.results.push(data);
    } else if (type === 'test:diagnostic') {
      open.at(-1).lines.push(`<!-- ${`${data.message}`.replace(FORBIDDEN, '').replaceAll('--', '&#45;&#45;')} -->`);
    }
  }

  const onEnd = () =>
    `<?xml version="1.0" encoding="utf-8"?>\n${element('testsuites', {}, open[0].lines).join('\n')}\n`;

  return { onEnd, onEvent };
}

module.exports = { createReporter };
