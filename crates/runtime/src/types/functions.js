// Tells async functions and generators from plain ones, which the engine offers no call for.

const SPECIAL_KINDS = ['AsyncFunction', 'GeneratorFunction', 'AsyncGeneratorFunction'];
const KEYWORDS = /^(async\s+(?!=>))?(?:function\s*)?(\*)?/;
const NO_SOURCE = /\{\s*\[native code\]\s*\}$/;

/** 'Function' or one of `SPECIAL_KINDS`. The prototype tells, and where that has been replaced the source does. */
function functionKindOf(fn) {
  const prototype = Object.getPrototypeOf(fn);
  if (prototype === Function.prototype) return 'Function';
  const source = Function.prototype.toString.call(fn);
  // A bound function is a plain one, though it has its target's prototype.
  if (NO_SOURCE.test(source) && `${Object.getOwnPropertyDescriptor(fn, 'name')?.value}`.startsWith('bound ')) {
    return 'Function';
  }
  const tag = prototype && Object.getOwnPropertyDescriptor(prototype, Symbol.toStringTag)?.value;
  if (SPECIAL_KINDS.includes(tag)) return tag;
  const [, isAsync, isGenerator] = KEYWORDS.exec(source);
  return `${isAsync ? 'Async' : ''}${isGenerator ? 'Generator' : ''}Function`;
}

module.exports = { functionKindOf };
