// A character for each result, then the failures.

const { textStyleFor } = require('node/test/reporters/text');

const NARROWEST_LINE = 20;

function createReporter(destination) {
  const { failureText, paint } = textStyleFor(destination);
  const failures = [];
  let column = 0;

  function onEvent(type, data) {
    if (type !== 'test:pass' && type !== 'test:fail') return undefined;
    if (type === 'test:fail') failures.push(data);
    column = (column + 1) % Math.max(destination.columns ?? 0, NARROWEST_LINE);
    return (type === 'test:pass' ? paint('.', 'green') : paint('X', 'red')) + (column === 0 ? '\n' : '');
  }

  function onEnd() {
    return failures.length === 0
      ? '\n'
      : `\n\n${paint('Failed tests:', 'red')}\n\n${failures.map(failureText).join('')}`;
  }

  return { onEnd, onEvent };
}

module.exports = { createReporter };
