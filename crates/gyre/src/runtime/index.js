// Runs an embedder's code. Its outcome is a promise that the program never hears of, even if it is rejected.

const platform = require('runtime/platform');

const { markHandled } = native('introspect');
const { eval: evaluateGlobally } = globalThis;

function attempt(steps) {
  const { promise, resolve, reject } = Promise.withResolvers();
  markHandled(promise);
  const run = () => {
    try {
      resolve(steps());
    } catch (error) {
      reject(error);
    }
  };
  // A page runs microtasks after each listener, unless it knows that a script is on the stack.
  if (platform.page === undefined) run();
  else require('browser/loop').guard(run, platform.page);
  return promise;
}

exports.evaluate = (code) => attempt(() => evaluateGlobally(code));

exports.callerOf =
  (name) =>
  (...args) =>
    attempt(() => {
      if (typeof globalThis[name] !== 'function') throw new TypeError(`globalThis.${name} is not a function`);
      return globalThis[name](...args);
    });

exports.describe = (thrown) => {
  try {
    const text = Error.isError(thrown) ? `${thrown.stack}` : String(thrown);
    return text.replace(/\n {4}at (.* \()?node:internal\/gyre\/.*/g, '');
  } catch {
    return 'A value that has no text was thrown';
  }
};
