const assert = require('node:assert');
const strict = require('node:assert/strict');

console.log(strict === assert.strict, strict.equal === assert.strictEqual, strict.strict === strict);
try {
  strict.deepEqual({ a: [1] }, { a: [2] });
} catch (error) {
  const frames = error.stack.split('\n').filter((line) => line.startsWith('    at '));
  console.log(error instanceof assert.AssertionError, { ...error }, frames[0].includes(__filename));
}
Error.stackTraceLimit = 0;
console.log(new assert.AssertionError({ actual: { a: {} }, expected: 2, operator: '<' }));
Error.stackTraceLimit = 10;
(async () => {
  try {
    await assert.rejects(Promise.resolve());
  } catch (error) {
    console.log(error.stack.includes(__filename));
  }
})();
