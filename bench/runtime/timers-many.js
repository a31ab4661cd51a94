// Schedules a million timeouts spread over 1 to 50 ms and waits for all of them.
'use strict';
const N = Math.max(1, Math.round(1000000 * Number(process.argv[2] || 1)));
let fired = 0,
  sum = 0;
function fire(i) {
  fired++;
  sum += i;
}
for (let i = 0; i < N; i++) setTimeout(fire, 1 + (i % 50), i);
process.on('exit', () => console.log('timers-many', fired, sum));
