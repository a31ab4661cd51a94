// What follows each callback: ticks, then microtasks, then any new ticks, then rejections that have no handler.
process.on('unhandledRejection', (reason) => console.log(reason));

setImmediate(() => {
  Promise.reject('6 the unhandled rejection');
  queueMicrotask(() => {
    console.log('3 a microtask');
    process.nextTick(() => console.log('5 the tick that it queued'));
    Promise.resolve().then(() => console.log('4 the microtask that it queued'));
  });
  process.nextTick(() => {
    console.log('1 a tick');
    process.nextTick(() => console.log('2 the tick that it queued'));
  });
});
setImmediate(() => console.log('7 the next callback'));
