// Carries AsyncLocalStorage contexts across awaits and immediates in a hundred concurrent requests.
'use strict';
const N = Math.max(1, Math.round(200000 * Number(process.argv[2] || 1)));
const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
let next = 0,
  sum = 0,
  wrong = 0;
async function lookup() {
  await null;
  return als.getStore().id;
}
async function request(id) {
  for (let i = 0; i < 10; i++) {
    if (i === 5) await new Promise((resolve) => setImmediate(resolve));
    const seen = await lookup();
    if (seen !== id) wrong++;
    sum += seen;
  }
}
async function lane() {
  while (next < N) {
    const id = next++;
    await als.run({ id }, request, id);
  }
}
Promise.all(Array.from({ length: 100 }, lane)).then(() => console.log('als-await', N, sum, wrong));
