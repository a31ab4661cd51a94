const { createHistogram } = require('node:perf_hooks');
const report = require('../stream/fixtures/report');

function summary(options, values) {
  const histogram = createHistogram(options);
  for (const value of values) histogram.record(value);
  const { count, exceeds, min, maxBigInt, mean, stddev, percentiles } = histogram;
  return {
    count,
    exceeds,
    min,
    maxBigInt,
    mean,
    stddev: stddev.toFixed(3),
    percentiles,
    p55: histogram.percentile(55),
  };
}

report({
  empty: () => summary({}, []),
  wide: () => summary({}, [1, 5, 9, 77, 78, 100, 3000, 5001n, 100000, 123456789, 2 ** 40 + 1]),
  coarse: () => summary({ lowest: 10, highest: 1000, figures: 1 }, [1, 15, 500, 1000, 1023, 5000]),
  zero: () => createHistogram().record(0),
  percentile: () => createHistogram().percentile(101),
  figures: () => createHistogram({ figures: 6 }),
});
