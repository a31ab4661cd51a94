// Errors of workers, and how an uncaught one crosses to the parent.

const { codedError } = require('runtime/errors');
const { structuredClone } = require('runtime/messaging/clone');
const { classOf } = native('introspect');

const CLASSES = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
/** The engine puts these on every error. */
const ENGINE_FIELDS = ['fileName', 'lineNumber', 'columnNumber'];

exports.unsupportedInWorker = (feature) =>
  codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', `${feature} is not supported in workers`);

exports.initFailed = (fault) => codedError(Error, 'ERR_WORKER_INIT_FAILED', `Worker initialization failure: ${fault}`);

exports.outOfMemory = () =>
  codedError(
    Error,
    'ERR_WORKER_OUT_OF_MEMORY',
    'Worker terminated due to reaching memory limit: JS heap out of memory',
  );

function isCloneable(value) {
  try {
    structuredClone(value);
    return true;
  } catch {
    return false;
  }
}

/** A getter that throws must not cost the parent the whole error. */
function isData(error, key) {
  try {
    return typeof error[key] !== 'function';
  } catch {
    return false;
  }
}

/** Cloning would drop an error's own properties, such as `code`, so they travel beside it. */
exports.packError = (error, seen = new Set()) => {
  if (classOf(error) !== 'Error' || seen.has(error)) {
    return { value: isCloneable(error) ? error : require('runtime/inspect').inspect(error) };
  }
  seen.add(error);
  const keys = new Set(['stack', 'message', ...Object.getOwnPropertyNames(error)]);
  const base = Object.keys(CLASSES).findLast((name) => error instanceof CLASSES[name]) ?? 'Error';
  if (error.name !== base) keys.add('name');
  const fields = [...keys]
    .filter((key) => !ENGINE_FIELDS.includes(key) && isData(error, key))
    .map((key) => [key, exports.packError(error[key], seen), Object.prototype.propertyIsEnumerable.call(error, key)]);
  return { base, fields };
};

exports.unpackError = ({ value, base, fields }) => {
  if (base === undefined) return value;
  const error = new CLASSES[base]();
  for (const [key, packed, enumerable] of fields) {
    Object.defineProperty(error, key, {
      value: exports.unpackError(packed),
      enumerable,
      writable: true,
      configurable: true,
    });
  }
  return error;
};
