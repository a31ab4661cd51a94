const { Readable } = require('node:stream');
const { setTimeout: sleep } = require('node:timers/promises');
const report = require('./fixtures/report');

const numbers = () => Readable.from([1, 2, 3, 4, 5]);

report({
  chain: () =>
    numbers()
      .drop(1)
      .filter((n) => n !== 3)
      .flatMap((n) => [n, -n])
      .take(5)
      .toArray(),
  async concurrency() {
    let running = 0;
    let most = 0;
    const slow = async (n) => {
      most = Math.max(most, ++running);
      await sleep(6 - n);
      running--;
      return n * 10;
    };
    return [await numbers().map(slow, { concurrency: 3 }).toArray(), most];
  },
  search: async () => [
    await numbers().some((n) => n > 4),
    await numbers().every((n) => n < 5),
    await numbers().find((n) => n > 2),
  ],
  reduce: async () => [await numbers().reduce((a, b) => a + b), await numbers().reduce((a, b) => a + b, '')],
  forEach: () =>
    numbers()
      .take(2)
      .forEach(async (n) => console.log(n)),
  'mapper throws': () =>
    numbers()
      .map(() => Promise.reject(new RangeError()))
      .toArray(),
  aborted: () => numbers().map(String, { signal: AbortSignal.abort() }).toArray(),
});
