// Keeps a hundred queueMicrotask chains interleaved and checks their order.
'use strict';
const N = Math.max(1, Math.round(5000000 * Number(process.argv[2] || 1)));
let queued = 0,
  ran = 0,
  hash = 0;
for (let lane = 0; lane < 100 && queued < N; lane++) {
  const step = () => {
    hash = (Math.imul(hash, 31) + lane) | 0;
    if (queued < N) {
      queued++;
      queueMicrotask(step);
    }
    if (++ran === N) console.log('queue-microtask', ran, hash >>> 0);
  };
  queued++;
  queueMicrotask(step);
}
