// Turns one definition of a file operation into its sync, callback and promise forms.
//
// An operation is `(done, ...args)`. With `done` undefined it blocks, then returns its result or throws. Otherwise it
// throws only for bad arguments and later calls `done(error, result)`. The natives of `native('fs')` have this shape too.
// A missing callback is the first error reported, unless the operation has a `checkBeforeCallback` for its arguments.

const named = (name, form) => Object.defineProperty(form, 'name', { value: name });

const syncForm = (name, operation) => named(name, (a, b, c, d, e) => operation(undefined, a, b, c, d, e));

function callbackForm(name, operation) {
  return named(name, function (a, b, c, d, e) {
    let last = arguments.length - 1;
    while (last > 0 && typeof arguments[last] !== 'function') last--;
    const callback = last > 0 ? arguments[last] : undefined;
    if (callback === undefined) {
      operation.checkBeforeCallback?.(b, c);
      const given = arguments.length > 1 ? arguments[arguments.length - 1] : undefined;
      require('runtime/validate').validateFunction(given, 'cb');
    }
    // Libraries such as async pass on however many arguments the callback gets.
    const done = (error, result, data) => {
      if (data !== undefined) callback(error, result, data);
      else if (result !== undefined) callback(error, result);
      else callback(error);
    };
    operation(
      done,
      a,
      last > 1 ? b : undefined,
      last > 2 ? c : undefined,
      last > 3 ? d : undefined,
      last > 4 ? e : undefined,
    );
  });
}

/** Starts `operation` and returns the one promise that its caller sees. */
function promised(operation, a, b, c, d, e) {
  return new Promise((resolve, reject) => {
    operation((error, result) => (error ? reject(error) : resolve(result)), a, b, c, d, e);
  });
}

const promiseForm = (name, operation) => named(name, (a, b, c) => promised(operation, a, b, c));

/** Runs the operation `start` and passes its result through `convert`. */
function converted(done, start, convert) {
  if (done === undefined) return convert(start(undefined));
  start((error, raw) => {
    if (error) return done(error);
    let result;
    try {
      result = convert(raw);
    } catch (failure) {
      return done(failure);
    }
    done(null, result);
  });
}

/**
 * Runs an operation made of several. `steps` is a generator that yields operations with their arguments bound, and is
 * given each one's result or error. It is resumed in a loop, so steps that finish at once do not deepen the stack.
 */
function runSteps(done, steps) {
  function advance(error, result) {
    let outcome = { error, result };
    while (outcome !== null) {
      let step;
      try {
        step = outcome.error ? steps.throw(outcome.error) : steps.next(outcome.result);
      } catch (failure) {
        if (done === undefined) throw failure;
        return done(failure);
      }
      if (step.done) return done === undefined ? step.value : done(null, step.value);
      outcome = null;
      let isWaiting = false;
      const resume = (error, result) => {
        if (isWaiting) advance(error, result);
        else outcome = { error, result };
      };
      try {
        if (done === undefined) resume(null, step.value(undefined));
        else step.value(resume);
      } catch (failure) {
        resume(failure);
      }
      isWaiting = true;
    }
  }
  return advance(null, undefined);
}

/** A step for `runSteps`. */
const step = (operation, a, b, c, d, e) => (done) => operation(done, a, b, c, d, e);

/** An operation that only takes time. */
function pause(done, milliseconds) {
  if (done === undefined) native('fs').sleep(milliseconds);
  else require('node/timers').setTimeout(done, milliseconds);
}

const abortError = (signal) => require('runtime/event/on-abort').abortErrorOf(signal);

function throwIfAborted(signal) {
  if (signal?.aborted) throw abortError(signal);
}

module.exports = {
  abortError,
  callbackForm,
  converted,
  pause,
  promised,
  promiseForm,
  runSteps,
  step,
  syncForm,
  throwIfAborted,
};
