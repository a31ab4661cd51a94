// The format directives that take objects: %s and %j.

const { inspect } = require('runtime/inspect');
const { isLanguagePrototype, ownerOf, unwrapProxies } = require('runtime/inspect/reflect');

/** Whether the program, or a host class such as URL, says how the object turns into a string. */
function definesStringForm(object) {
  const target = unwrapProxies(object);
  if (target === null) return false;
  const keys = ['toString', Symbol.toPrimitive].filter((key) => typeof target[key] === 'function');
  if (keys.length === 0) return false;
  const owner = ownerOf(target, keys);
  return owner === target || !isLanguagePrototype(owner);
}

function objectAsString(object, options) {
  if (definesStringForm(object)) return String(object);
  return inspect(object, { ...options, depth: 0, colors: false, compact: 3 });
}

function cycleMessage() {
  const cycle = [];
  cycle.push(cycle);
  try {
    return JSON.stringify(cycle);
  } catch (error) {
    return error.message;
  }
}

function asJson(value) {
  try {
    return `${JSON.stringify(value)}`;
  } catch (error) {
    if (error?.name === 'TypeError' && error.message === cycleMessage()) return '[Circular]';
    throw error;
  }
}

module.exports = { asJson, objectAsString };
