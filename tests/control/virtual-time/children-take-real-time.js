// While a child lives the clock runs at real speed, and afterwards it jumps again.
const { spawn, spawnSync } = require('node:child_process');

const start = Date.now();
spawnSync('sleep', ['0.1']);
console.log('a synchronous child took its time:', Date.now() - start >= 100);

const deadline = setTimeout(() => console.log('timed out'), 30_000);
setTimeout(() => console.log('timer'), 5);
spawn('sleep', ['0.5']).on('exit', () => {
  clearTimeout(deadline);
  console.log('exit');
  setTimeout(() => console.log('a day later'), 86_400_000);
});
