// An error reaches the domain in which its callback or its emitter was made, and then the one around that.
const domain = require('node:domain');
const EventEmitter = require('node:events');
const fs = require('node:fs');

const [outer, inner] = [domain.create(), domain.create()];
const fail = (message) => () => {
  throw new Error(message);
};
const steps = [
  () => outer.run(() => setTimeout(fail('timer'), 1)),
  () => outer.run(() => process.nextTick(fail('tick'))),
  () => outer.run(() => fs.stat(__filename, fail('file'))),
  () => outer.run(() => new EventEmitter()).emit('error', new Error('emitter')),
  () => outer.intercept(fail('unreached'))(new Error('intercepted')),
  () => outer.run(() => inner.run(fail('nested'))),
];
inner.on('error', (error) => fail(`${error.message}, again`)());
outer.on('error', (error) => {
  console.log(error.message, error.domain === outer, error.domainThrown, process.domain === outer);
  if (steps.length > 0) setImmediate(steps.shift());
});
console.log(outer.run(() => domain.active === outer));
steps.shift()();
