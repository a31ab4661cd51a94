const { mock } = require('node:test');
const promises = require('node:timers/promises');

const real = setTimeout;
mock.timers.enable({ now: 1000 });
console.log(Date.now(), new Date(), new Date(5), new Date() instanceof Date);

setTimeout(console.log, 20, 'timeout');
clearTimeout(setTimeout(console.log, 5, 'cleared'));
const interval = setInterval(console.log, 8, 'interval');
setImmediate(console.log, 'immediate');
mock.timers.tick(10);
console.log(Date.now());
mock.timers.tick(10);
clearInterval(interval);
setTimeout(console.log, 500, 'last');
mock.timers.runAll();
console.log(Date.now());

(async () => {
  const controller = new AbortController();
  const waits = [
    promises.setTimeout(50, 'slept'),
    promises.setTimeout(99, 0, { signal: controller.signal }).catch((error) => error.name),
  ];
  mock.timers.tick(50);
  controller.abort();
  console.log(await Promise.all(waits));
  mock.timers.reset();
  console.log(setTimeout === real, Date.now() > 1e12);
  try {
    mock.timers.tick();
  } catch (error) {
    console.log(error.code, error.message);
  }
})();
