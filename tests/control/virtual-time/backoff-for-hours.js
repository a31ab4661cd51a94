// Awaited retries that back off for hours end at once, and every clock agrees on the time passed.
const { setTimeout: sleep } = require('node:timers/promises');
const clocks = () => [
  Date.now(),
  performance.now(),
  Number(process.hrtime.bigint() / 1000000n),
  process.uptime() * 1000,
];
(async () => {
  const before = clocks();
  for (const hours of [1, 2, 4]) await sleep(hours * 3600_000);
  console.log(
    clocks()
      .map((now, i) => Math.round((now - before[i]) / 60_000))
      .join(' '),
  );
})();
