// Dispatches events, and aborts timers that wait on signals.
const { setTimeout: sleep } = require('node:timers/promises');
const { scaled } = require('../support');
const target = new EventTarget();
let seen = 0;
target.addEventListener('ping', () => seen++);
(async () => {
  for (let i = scaled(20000); i > 0; i--) {
    for (let k = 0; k < 30; k++) target.dispatchEvent(new Event('ping'));
    const controller = new AbortController();
    const waiting = sleep(60000, null, { signal: controller.signal });
    controller.abort();
    await waiting.catch(() => seen++);
  }
  console.log(seen);
})();
