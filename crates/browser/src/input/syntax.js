// Reads a file of steps: one to a line, with blank lines ignored.

const { keys } = require('browser/input/keys');

const LONGEST_WAIT_MS = 2 ** 31 - 1;

class StepError extends Error {
  constructor(line, message) {
    super(message);
    this.line = line;
  }
}

const OPERANDS = {
  __proto__: null,
  click: (selector) => ({ selector }),
  type(rest) {
    const [, selector, text] = /^(\S+)\s?(.*)$/s.exec(rest);
    return { selector, text };
  },
  press(rest, line) {
    // A name may be the plus sign itself.
    const names = `${rest.trim()}+`.match(/.[^+]*\+?/gs).map((name) => name.slice(0, -1));
    const unknown = names.find((name) => !keys.has(name));
    if (unknown !== undefined)
      throw new StepError(
        line,
        `there is no key called "${unknown}"; try Enter, Tab, Shift+Tab, Space, ArrowLeft or a`,
      );
    return { names };
  },
  wait(rest, line) {
    const ms = Number(rest);
    if (!(ms >= 0 && ms <= LONGEST_WAIT_MS))
      throw new StepError(line, `wait takes milliseconds from 0 to ${LONGEST_WAIT_MS}, not "${rest}"`);
    return { ms };
  },
};

function parseStep(text, line) {
  const [, verb, rest] = /^\s*(\S+)\s*(.*)$/s.exec(text);
  // This is what a byte that is not UTF-8 became, and typing it would hide the mistake.
  if (text.includes('\ufffd')) throw new StepError(line, 'this line is not UTF-8; save the file in that encoding');
  if (OPERANDS[verb] === undefined)
    throw new StepError(line, `"${verb}" is not a step; the steps are click, type, press and wait`);
  if (rest === '') throw new StepError(line, `${verb} needs something after it`);
  return { line, verb, ...OPERANDS[verb](rest, line) };
}

/** Each step has its `line`, its `verb` and that verb's operands. */
const parseSteps = (text) =>
  text.split(/\r\n?|\n/).flatMap((step, index) => (step.trim() === '' ? [] : parseStep(step, index + 1)));

module.exports = { StepError, parseSteps };
