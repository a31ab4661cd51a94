// Tells async functions and generators from plain ones, which the engine offers no call for.

const SPECIAL_KINDS = ['AsyncFunction', 'GeneratorFunction', 'AsyncGeneratorFunction'];
const KEYWORDS = /^(async(?![\w$])\s*(?![\s=]))?(?:function\s*)?(\*)?/;
const NO_SOURCE = /\{\s*\[native code\]\s*\}$/;

/** 'Function' or one of `SPECIAL_KINDS`. The source tells; for a built-in, which has none, the prototype does. */
function functionKindOf(fn) {
  const source = Function.prototype.toString.call(fn);
  if (!NO_SOURCE.test(source.slice(-30))) {
    const [, isAsync, isGenerator] = KEYWORDS.exec(source);
    // `async (a) => b` and a plain method called `async` start alike.
    const isAmbiguous = isAsync && /^async\s*\(/.test(source);
    if (!isAmbiguous) return `${isAsync ? 'Async' : ''}${isGenerator ? 'Generator' : ''}Function`;
  }
  // A bound function is a plain one, though it has its target's prototype.
  if (Object.getOwnPropertyDescriptor(fn, 'name')?.value?.startsWith?.('bound ')) return 'Function';
  const prototype = Object.getPrototypeOf(fn);
  const tag = prototype && Object.getOwnPropertyDescriptor(prototype, Symbol.toStringTag)?.value;
  return SPECIAL_KINDS.includes(tag) ? tag : 'Function';
}

module.exports = { functionKindOf };
