// The parts of `node:util` that make or alter functions.

const { classOf } = native('introspect');
const { validateFunction, validateString } = require('runtime/validate');

const CUSTOM_PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

const markPromisified = (fn) => Object.defineProperty(fn, CUSTOM_PROMISIFIED, { value: fn, configurable: true });

function warnOfPromise() {
  const message = 'Calling promisify on a function that returns a Promise is likely a mistake.';
  process.emitWarning(message, 'DeprecationWarning', 'DEP0174');
}

function promisify(original) {
  validateFunction(original, 'original');
  const custom = original[CUSTOM_PROMISIFIED];
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return markPromisified(custom);
  }
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      args.push((error, value) => (error ? reject(error) : resolve(value)));
      const returned = require('runtime/call')(original, this, args);
      if (typeof returned === 'object' && returned !== null && classOf(returned) === 'Promise') warnOfPromise();
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(markPromisified(promisified), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = CUSTOM_PROMISIFIED;

/** A callback would take a falsy first argument for success. */
function asFailure(reason) {
  if (reason) return reason;
  const { codedError } = require('runtime/errors');
  const error = codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value');
  error.reason = reason;
  return error;
}

function callbackify(original) {
  validateFunction(original, 'original');
  function callbackified(...args) {
    const last = args.pop();
    validateFunction(last, 'last argument');
    const callback = last.bind(this);
    Reflect.apply(original, this, args).then(
      (value) => process.nextTick(callback, null, value),
      (reason) => process.nextTick(() => callback(asFailure(reason))),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(original);
  if (typeof properties.length?.value === 'number') properties.length.value++;
  if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}

function inherits(ctor, superCtor) {
  if (ctor === undefined || ctor === null) validateFunction(ctor, 'ctor');
  if (superCtor === undefined || superCtor === null) validateFunction(superCtor, 'superCtor');
  if (superCtor.prototype === undefined) {
    throw require('runtime/errors').invalidArgType('superCtor.prototype', 'Object', undefined);
  }
  Object.defineProperty(ctor, 'super_', { value: superCtor, writable: true, configurable: true });
  Object.setPrototypeOf(ctor.prototype, superCtor.prototype);
}

const warnedCodes = new Set();

function deprecate(fn, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let hasWarned = false;
  function deprecated(...args) {
    if (!hasWarned && !process.noDeprecation) {
      hasWarned = true;
      if (!warnedCodes.has(code)) {
        if (code !== undefined) warnedCodes.add(code);
        process.emitWarning(message, 'DeprecationWarning', code, deprecated);
      }
    }
    return new.target === undefined ? Reflect.apply(fn, this, args) : Reflect.construct(fn, args, new.target);
  }
  if (!modifyPrototype) return deprecated;
  Object.setPrototypeOf(deprecated, fn);
  if (fn.prototype) deprecated.prototype = fn.prototype;
  return Object.defineProperty(deprecated, 'length', { value: fn.length });
}

function debuglog(section, onFirstUse) {
  let log;
  const resolve = () => (log ??= require('node/util/debuglog').loggerFor(section));
  let notify = onFirstUse;
  function logger(...args) {
    const callback = notify;
    notify = undefined;
    if (typeof callback === 'function') callback(resolve());
    resolve()(...args);
  }
  return Object.defineProperty(logger, 'enabled', {
    get: () => resolve().enabled,
    enumerable: true,
    configurable: true,
  });
}

module.exports = { callbackify, debuglog, deprecate, inherits, promisify };
