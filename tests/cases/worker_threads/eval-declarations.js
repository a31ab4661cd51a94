// Evaluated code is a script, so it may declare names that a CommonJS module already has.
const { Worker } = require('node:worker_threads');

const source = "const __filename = 'mine'; require('node:worker_threads').parentPort.postMessage(__filename);";
new Worker(source, { eval: true }).on('message', console.log);
