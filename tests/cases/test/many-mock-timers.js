const { mock } = require('node:test');

const COUNT = 50_000;
const fired = [];
mock.timers.enable({ apis: ['setTimeout'] });
const timers = Array.from({ length: COUNT }, (_, i) => setTimeout(() => fired.push(i), 1 + (i >> 4)));
for (const timer of timers.slice(-10)) clearTimeout(timer);
mock.timers.tick(COUNT);
mock.timers.reset();
console.log(
  fired.length,
  fired.every((value, i) => value === i),
);
