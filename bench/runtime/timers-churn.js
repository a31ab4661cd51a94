// Sets, refreshes and clears long timeouts that never fire, as a server does for each request.
'use strict';
const N = Math.max(1, Math.round(3000000 * Number(process.argv[2] || 1)));
const CONNECTIONS = 10000;
let fired = 0,
  cleared = 0,
  refreshed = 0,
  i = 0,
  rng = 1,
  sum = 0;
const expire = () => {
  fired++;
};
const idle = Array.from({ length: CONNECTIONS }, () => setTimeout(expire, 600000));
const deadline = new Array(CONNECTIONS).fill(null);
(function turn() {
  for (const end = Math.min(N, i + 500); i < end; i++) {
    rng = (rng * 48271) % 2147483647;
    const c = rng % CONNECTIONS;
    if (idle[c].refresh() === idle[c]) refreshed++;
    if (deadline[c] !== null) {
      clearTimeout(deadline[c]);
      cleared++;
      sum += c;
    }
    deadline[c] = setTimeout(expire, 300000 + (i % 4) * 30000);
  }
  if (i < N) return void setImmediate(turn);
  for (const t of idle) clearTimeout(t);
  for (const t of deadline) clearTimeout(t);
})();
process.on('exit', () => console.log('timers-churn', refreshed, cleared, fired, sum));
