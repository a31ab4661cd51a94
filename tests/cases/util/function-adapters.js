const { callbackify, deprecate, inherits, promisify } = require('node:util');
const attempt = require('./fixtures/attempt');

function divide(a, b, callback) {
  callback(b === 0 ? new RangeError('zero') : null, a / b + this.bias);
}
const promised = promisify(divide);
console.log(promised.name, promised.length, promisify(promised) === promised);
promised.call({ bias: 1 }, 6, 2).then(console.log);
promised.call({ bias: 1 }, 6, 0).catch((error) => console.log(error.message));
console.log(promisify(Object.assign(() => {}, { [promisify.custom]: divide })) === divide);
attempt(() => promisify(1));

const called = callbackify(async function pick(reason) {
  if (reason !== 'none') throw reason;
  return 'value';
});
console.log(called.name, called.length);
for (const reason of ['none', 'text', 0]) called(reason, (error, value) => console.log(error?.code ?? error, value));
attempt(() => called('none'));

function Base() {}
function Derived() {}
inherits(Derived, Base);
console.log(new Derived() instanceof Base, Derived.super_ === Base);
attempt(() => inherits(Derived, {}));

process.removeAllListeners('warning').on('warning', ({ name, code, message }) => console.log(name, code, message));
const old = deprecate((a) => a + 1, 'old', 'X1');
console.log(old(1), old(2), old.length, deprecate(() => 3, 'same code', 'X1')());
console.log(new (deprecate(Base, 'old class'))() instanceof Base);
