const { debounce, throttle } = require('node:util');

const outcomes = async (promises) =>
  (await Promise.allSettled(promises)).map(({ value, reason }) => value ?? reason.code);
const double = (number) => number * 2;

(async () => {
  for (const options of [{}, { leading: true }, { rejectOnCancel: true }]) {
    const debounced = debounce(double, 2, options);
    const calls = [debounced(1), debounced(2), debounced(3)];
    console.log(debounced.name, debounced.pendingCount, debounced.pending === calls[2], await outcomes(calls));
  }
  const controller = new AbortController();
  const slow = debounce(double, 60_000, { signal: controller.signal });
  const calls = [slow(1), slow.flush() ?? slow(2), slow.cancel() ?? slow(3), controller.abort() ?? slow(4)];
  console.log(await outcomes(calls));

  for (const options of [{}, { strict: true }, { overflow: 'drop' }, { maxPending: 1 }, { concurrency: 1 }]) {
    const throttled = throttle(double, 2, 50, options);
    const results = [1, 2, 3, 4].map((number) => throttled(number));
    console.log(
      throttled.activeCount,
      throttled.pendingCount,
      throttled.hasImmediateCapacity(),
      await outcomes(results),
    );
  }
})();
