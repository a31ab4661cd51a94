// Stacks have V8's format, and V8's API around them.
const top = (error, count = 2) => error.stack.split('\n').slice(0, count).join('\n').replaceAll(__dirname, '');

function make() {
  return new TypeError('plain');
}
console.log(top(make()));

class Custom extends Error {
  constructor() {
    super('own');
    this.name = 'Custom';
  }
}
function makeCustom() {
  return new Custom();
}
console.log(top(makeCustom()));

function hidden(target) {
  Error.captureStackTrace(target, hidden);
  return target;
}
function visible() {
  return hidden({ name: 'Thing', message: 'captured' });
}
console.log(top(visible()), Object.keys(visible()));

const changed = make();
changed.stack = 'replaced';
console.log(changed.stack, Object.keys(changed));

console.log(Error.stackTraceLimit);
Error.stackTraceLimit = 0;
console.log(make().stack, visible().stack);
Error.stackTraceLimit = 10;

const { prepareStackTrace } = Error;
Error.prepareStackTrace = (_, sites) => sites;
for (const [site] of [make().stack, visible().stack]) {
  console.log(
    site.getFunctionName(),
    site.getFileName() === __filename,
    site.getLineNumber(),
    site.isEval(),
    site.isNative(),
  );
}
Error.prepareStackTrace = prepareStackTrace;

try {
  (function deeper() {
    deeper();
  })();
} catch (error) {
  console.log(error instanceof RangeError, error.name, error.constructor === RangeError);
}
