// The default reporter: a tree of results, then the failures in full.

const { relative } = require('node/path');
const { textStyleFor } = require('node/test/reporters/text');

function createReporter(destination) {
  const { failureText, paint, resultLine } = textStyleFor(destination);
  const indent = ({ nesting }) => '  '.repeat(nesting);
  const failures = [];
  /** The test that started last. It gets a heading only if another starts inside it. */
  let untitled = null;

  function onEvent(type, data) {
    switch (type) {
      case 'test:start': {
        const parent = untitled;
        untitled = data;
        return parent === null ? undefined : `${indent(parent)}▶ ${parent.name}\n`;
      }
      case 'test:fail':
      case 'test:pass':
        untitled = null;
        if (type === 'test:fail' && data.details.error.failureType !== 'subtestsFailed') failures.push(data);
        return indent(data) + resultLine(data);
      case 'test:diagnostic':
      case 'test:log':
        return `${paint(`${indent(data)}ℹ ${data.message}`, 'blue')}\n`;
      case 'test:stderr':
      case 'test:stdout':
        return data.message;
      default:
        return undefined;
    }
  }

  function onEnd() {
    if (failures.length === 0) return undefined;
    const place = ({ file, line, column }) => (file ? `test at ${relative('', file)}:${line}:${column}\n` : '');
    const texts = failures.map((result) => `\n${place(result)}${failureText(result)}`);
    return `\n${paint('✖ failing tests:', 'red')}\n${texts.join('')}`;
  }

  return { onEnd, onEvent };
}

module.exports = { createReporter };
