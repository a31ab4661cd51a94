// Starts and ends workers, one after another.
const { Worker } = require('node:worker_threads');
const { scaled } = require('../support');
let total = 0;
(function next(left) {
  if (left === 0) return console.log(total);
  new Worker('require("node:worker_threads").parentPort.postMessage(1)', { eval: true })
    .on('message', (n) => {
      total += n;
    })
    .on('exit', () => next(left - 1));
})(scaled(20));
