// Argument checks with Node's error codes. The errors load only when a check fails.

function failType(name, expected, value) {
  throw require('runtime/errors').invalidArgType(name, expected, value);
}

function failRange(name, range, value) {
  throw require('runtime/errors').outOfRange(name, range, value);
}

function validateString(value, name) {
  if (typeof value !== 'string') failType(name, 'string', value);
}

function validateBoolean(value, name) {
  if (typeof value !== 'boolean') failType(name, 'boolean', value);
}

function validateFunction(value, name) {
  if (typeof value !== 'function') failType(name, 'Function', value);
}

/** Refuses null, arrays and functions. */
function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) failType(name, 'Object', value);
}

function validateArray(value, name) {
  if (!Array.isArray(value)) failType(name, 'Array', value);
}

function validateBuffer(value, name = 'buffer') {
  if (!ArrayBuffer.isView(value)) failType(name, ['Buffer', 'TypedArray', 'DataView'], value);
}

/** Lets `undefined` through. */
function validateAbortSignal(value, name) {
  if (value !== undefined && (value === null || typeof value !== 'object' || !('aborted' in value))) {
    failType(name, 'AbortSignal', value);
  }
}

function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') failType(name, 'number', value);
  if ((min !== undefined && !(value >= min)) || (max !== undefined && !(value <= max))) {
    const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
    failRange(name, bounds.filter(Boolean).join(' && '), value);
  }
}

function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (typeof value !== 'number') failType(name, 'number', value);
  if (!Number.isInteger(value)) failRange(name, 'an integer', value);
  if (value < min || value > max) failRange(name, `>= ${min} && <= ${max}`, value);
}

function validateInt32(value, name, min = -0x80000000, max = 0x7fffffff) {
  validateInteger(value, name, min, max);
}

function validateUint32(value, name, min = 0) {
  validateInteger(value, name, min, 0xffffffff);
}

function validateOneOf(value, name, choices) {
  if (choices.includes(value)) return;
  const shown = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
  throw require('runtime/errors').invalidArgValue(name, value, `must be one of: ${shown.join(', ')}`);
}

module.exports = {
  validateAbortSignal,
  validateArray,
  validateBoolean,
  validateBuffer,
  validateFunction,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
};
