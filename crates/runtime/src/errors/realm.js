// Makes a realm's errors behave as V8's do. This runs at every start, so the work is left to stack.js.

module.exports = function adaptErrors(global) {
  const { Error: BaseError, RangeError: BaseRangeError, InternalError } = global;
  const { defineProperty, setPrototypeOf } = Object;
  const hidden = (value) => ({ value, writable: true, configurable: true });

  function captureStackTrace(target, below) {
    require('runtime/errors/stack').capture(target, typeof below === 'function' ? below : captureStackTrace, BaseError);
  }
  BaseError.stackTraceLimit = 10;
  BaseError.captureStackTrace = captureStackTrace;
  defineProperty(BaseError.prototype, 'stack', {
    get() {
      return require('runtime/errors/stack').inheritedStack(this, BaseError);
    },
    set(stack) {
      Reflect.defineProperty(this, 'stack', hidden(stack));
    },
  });

  // The engine throws an InternalError where V8 throws a RangeError: on stack overflow and over its size limits.
  setPrototypeOf(InternalError.prototype, BaseRangeError.prototype);
  defineProperty(InternalError.prototype, 'name', hidden('RangeError'));
  defineProperty(InternalError.prototype, 'constructor', hidden(BaseRangeError));
  delete global.InternalError;
};
