const { PerformanceObserver, performance, timerify } = require('node:perf_hooks');
const report = require('../stream/fixtures/report');

const observed = (options, act) =>
  new Promise((resolve) => {
    new PerformanceObserver((list, observer) => {
      observer.disconnect();
      resolve(list.getEntries().map(({ name, detail }) => [name, detail]));
    }).observe(options);
    act();
  });

report({
  mark: () => [
    performance.mark('b', { startTime: 5, detail: { n: 1 } }),
    performance.mark('a', { startTime: 2 }).toJSON(),
  ],
  measure: () => [performance.measure('m', 'a', 'b'), performance.measure('n', { end: 'b', duration: 1 }).startTime],
  entries: () => performance.getEntries().map(({ name }) => name),
  buffered: () => observed({ type: 'mark', buffered: true }, () => performance.mark('c', { startTime: 3 })),
  cleared: () => performance.measure('x', performance.clearMarks('a') ?? 'a'),
  timerify: () => observed({ entryTypes: ['function'] }, () => timerify(Math.max)(1, 2)),
  'negative time': () => performance.mark('x', { startTime: -1 }),
  'too many bounds': () => performance.measure('x', { start: 1, end: 2, duration: 1 }),
  'nothing to observe': () => new PerformanceObserver(() => {}).observe({}),
  clock: () => [
    performance === globalThis.performance,
    Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000,
  ],
});
