// The lines that the spec and dot reporters share.

const { inspect } = require('runtime/inspect');
const { inColor, plain } = require('runtime/inspect/colors');
const { causeOf } = require('node/test/failure');
const { supportsColor } = require('node/util/style');

function directiveOf({ skip, todo, expectFailure }) {
  if (skip !== undefined) return ` # ${skip === true ? 'SKIP' : skip}`;
  if (todo !== undefined) return ` # ${todo === true ? 'TODO' : todo}`;
  return expectFailure === undefined ? '' : ' # EXPECTED FAILURE';
}

function appearanceOf({ skip, todo, details }) {
  if (skip !== undefined) return ['﹣', 'gray'];
  if (details.error === undefined) return ['✔', 'green'];
  return todo === undefined ? ['✖', 'red'] : ['⚠', 'yellow'];
}

function textStyleFor(destination) {
  const colors = supportsColor(destination);
  const paint = colors ? inColor : plain;

  function resultLine(result) {
    const [symbol, color] = appearanceOf(result);
    const { duration_ms: duration } = result.details;
    const time = duration ? ` ${paint(`(${duration}ms)`, 'gray')}` : '';
    return `${paint(`${symbol} ${result.name}`, color)}${time}${directiveOf(result)}\n`;
  }

  function failureText(result) {
    const cause = inspect(causeOf(result.details.error), { colors, breakLength: Infinity });
    return `${resultLine(result)}  ${cause.split(/\r?\n/).join('\n  ')}\n`;
  }

  return { failureText, paint, resultLine };
}

module.exports = { textStyleFor };
