// A worker that is ended on its way into Atomics.wait does not sleep for ever.
const { Worker } = require('node:worker_threads');

// The argument is converted by a slow search that runs no script, so the request to end arrives within the call.
const source = `const numbers = new Float64Array(2e7), cell = new Int32Array(new SharedArrayBuffer(4));
  const zero = { valueOf: numbers.includes.bind(numbers, 1) };
  require('node:worker_threads').parentPort.postMessage('ready');
  Atomics.wait(cell, 0, zero);`;

const worker = new Worker(source, { eval: true });
worker.once('message', () => setTimeout(() => worker.terminate().then(console.log), 2));
