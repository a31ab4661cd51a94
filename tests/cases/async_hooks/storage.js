// Stores nest, stay apart, and follow promises whether or not they have settled.
const { AsyncLocalStorage, AsyncResource, executionAsyncId } = require('node:async_hooks');

const first = new AsyncLocalStorage();
const second = new AsyncLocalStorage({ defaultValue: 'default' });
const see = (label) => console.log(label, first.getStore(), second.getStore());

first.run(1, () => second.run(2, () => first.exit(see, 'nested')));
const restore = first.run('snapshot', AsyncLocalStorage.snapshot);
restore(see, 'restored');
const resource = first.run('resource', () => new AsyncResource('Own'));
resource.runInAsyncScope(() => see(executionAsyncId() === resource.asyncId()));

const { promise, resolve } = Promise.withResolvers();
first.run('pending', () => promise.then(() => see('pending')));
first.run('registry', () => new FinalizationRegistry(() => {}));
queueMicrotask(() => see('outside'));
first.run('settled', async () => {
  await null;
  await null;
  see('settled');
  second.enterWith('entered');
  resolve();
  await promise;
  see('after');
});
setImmediate(see, 'later');
