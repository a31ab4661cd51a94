// A timer still ends a worker that spins, and a chain of immediates.
const { Worker } = require('node:worker_threads');

const worker = new Worker('for (;;);', { eval: true });
worker.on('online', () => setTimeout(() => worker.terminate(), 20));
worker.on('exit', (code) => {
  console.log('worker ended with', code);
  let isDue = false;
  setTimeout(() => (isDue = true), 20);
  const again = () => (isDue ? console.log('chain ended') : setImmediate(again));
  again();
});
