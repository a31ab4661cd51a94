// Counts on a worker's answer coming before a timer.
const { Worker } = require('node:worker_threads');

let answer;
const worker = new Worker("require('node:worker_threads').parentPort.postMessage(42)", { eval: true });
worker.on('message', (value) => (answer = value));
const check = () => (process.exitCode = answer === 42 ? 0 : 3);
if (process.env.FIXED) worker.on('exit', check);
else setTimeout(check, 500);
