// A worker's timers are on the same clock, which does not jump while the worker computes.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

const HOUR = 3_600_000;
if (isMainThread) {
  const start = Date.now();
  const log = (text) => console.log(text, 'at', Math.round((Date.now() - start) / HOUR));
  setTimeout(log, HOUR, 'main timer');
  setTimeout(log, 3 * HOUR, 'main timer');
  new Worker(__filename).on('message', log).on('exit', () => log('exit'));
} else {
  let sum = 0;
  for (let i = 0; i < 2e7; i++) sum += i % 3;
  parentPort.postMessage(`sum ${sum}`);
  setTimeout(() => parentPort.postMessage('worker timer'), 2 * HOUR);
}
