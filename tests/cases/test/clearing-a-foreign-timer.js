const { mock } = require('node:test');

const real = setTimeout(() => {}, 1);
mock.timers.enable({ apis: ['setTimeout'] });
setTimeout(() => console.log('the mock timer fires'), 10);
clearTimeout(real);
mock.timers.tick(10);
mock.timers.reset();
