const { AsyncLocalStorage } = require('node:async_hooks');
const dc = require('node:diagnostics_channel');

process.on('uncaughtException', (error) => console.log('later:', error.message));
const channel = dc.channel('jobs');
console.log(
  channel === dc.channel('jobs'),
  channel instanceof dc.Channel,
  channel.hasSubscribers,
  dc.hasSubscribers('none'),
);

function once(message, name) {
  console.log('once', message, name, dc.unsubscribe('jobs', once), dc.unsubscribe('jobs', once));
  throw new Error('from a subscriber');
}
dc.subscribe('jobs', once);
const store = new AsyncLocalStorage();
channel.subscribe((message) => console.log('always', message, store.getStore()));
channel.publish(1);
channel.bindStore(store, (message) => message * 10);
console.log(channel.runStores(2, (extra) => [store.getStore(), extra], null, 'extra'));
console.log(channel.unbindStore(store), channel.unbindStore(store));

for (const misuse of [() => dc.channel(1), () => channel.subscribe(1), () => dc.tracingChannel({ start: 1 })]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
dc.subscribe('console.info', (args) => args.push('(seen)'));
console.info('message');
