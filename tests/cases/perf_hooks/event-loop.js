const { eventLoopUtilization, monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');

console.log('before the loop', eventLoopUtilization());

(async () => {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  console.log(delay.enable(), delay.enable());
  while (delay.count === 0) await sleep(5);
  const before = eventLoopUtilization();
  for (const end = performance.now() + 30; performance.now() < end;);
  const { idle, active, utilization } = eventLoopUtilization(before);
  console.log('busy', idle, active >= 30, utilization);
  await sleep(10);
  console.log('stall was seen', delay.max >= 30e6, 'slept', before.idle > 0, delay.disable(), delay.disable());
})();
