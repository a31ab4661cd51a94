// Reads the text of a .env file.

const { validateString } = require('runtime/validate');

const QUOTES = '"\'`';

function endOfLine(text, from) {
  const at = text.indexOf('\n', from);
  return at === -1 ? text.length : at;
}

/** `line` is the rest of the line from `start`. A quoted value may run on past it; `end` is on its last line. */
function readValue(text, start, line) {
  const mark = line[0];
  if (!QUOTES.includes(mark)) return { value: line.split('#', 1)[0].trim(), end: start };
  const end = text.indexOf(mark, start + 1);
  if (end === -1) return { value: line, end: start };
  const value = text.slice(start + 1, end);
  return { value: mark === '"' ? value.replaceAll('\\n', '\n') : value, end };
}

function parseEnv(content) {
  validateString(content, 'content');
  const text = content.replaceAll('\r', '');
  const variables = new Map();
  for (let at = 0; at < text.length; at = endOfLine(text, at) + 1) {
    const line = text.slice(at, endOfLine(text, at));
    const equals = line.indexOf('=');
    const name = line.slice(0, Math.max(equals, 0)).trim();
    if (name === '' || name.startsWith('#')) continue;
    const rest = line.slice(equals + 1).trimStart();
    const { value, end } = readValue(text, at + line.length - rest.length, rest);
    variables.set(name.replace(/^export +/, ''), value);
    at = end;
  }
  const sorted = Object.create(null);
  for (const name of [...variables.keys()].sort()) sorted[name] = variables.get(name);
  return sorted;
}

module.exports = { parseEnv };
