const { AsyncLocalStorage } = require('node:async_hooks');
const { boundedChannel, tracingChannel } = require('node:diagnostics_channel');

const traced = tracingChannel('work');
const store = new AsyncLocalStorage();
const events = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
const handlers = Object.fromEntries(
  events.map((event) => [event, (context) => console.log(event, context, store.getStore())]),
);

console.log(
  traced.hasSubscribers,
  traced.traceSync((a) => a, {}, null, 'unobserved'),
  traced.start.name,
);
traced.subscribe(handlers);
traced.start.bindStore(store, ({ id }) => id);
traced.traceSync(() => 1, { id: 'sync' });
try {
  traced.traceSync(
    () => {
      throw 'thrown';
    },
    { id: 'throws' },
  );
} catch {}

(async () => {
  console.log(await traced.tracePromise(async () => 2, { id: 'promise' }));
  console.log(await traced.tracePromise(() => Promise.reject('rejected'), { id: 'rejects' }).catch(String));
  await new Promise((resolve) =>
    traced.traceCallback((done) => setImmediate(done, null, 3), 0, { id: 'callback' }, null, resolve),
  );
  console.log(traced.unsubscribe(handlers), traced.unsubscribe(handlers));

  const bounded = boundedChannel('window');
  bounded.subscribe(handlers);
  console.log(bounded.run({ id: 'run' }, () => 4));
  bounded.withScope({ id: 'scope' })[Symbol.dispose]();
})();
