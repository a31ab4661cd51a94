// The worker turns its loop and reads the clock while this thread does the same. The run fails if the timer wins.
const { readFile } = require('node:fs');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

function turn(count, then) {
  performance.now();
  if (count === 0) then();
  else setImmediate(turn, count - 1, then);
}

if (isMainThread) {
  new Worker(__filename).on('message', (text) => {
    console.log(text, performance.now());
    turn(200, () => console.log('turned', performance.now()));
  });
  const timer = setTimeout(() => {
    process.exitCode = 1;
  }, 100);
  readFile(__filename, () => clearTimeout(timer));
} else {
  parentPort.postMessage('begun');
  turn(300, () => parentPort.postMessage('done'));
}
