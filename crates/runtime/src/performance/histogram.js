// Node's histograms: `createHistogram` and `monitorEventLoopDelay`. Times are in nanoseconds.

const { invalidArgType, notImplemented, outOfRange } = require('runtime/errors');
const { createSlot, refuseConstruction } = require('runtime/interface');
const { Buckets } = require('runtime/performance/buckets');
const { validateInteger, validateNumber, validateObject } = require('runtime/validate');

const { now } = native('clock');

const LARGEST = 2n ** 63n - 1n;

const histogramSlot = createSlot('Histogram');

const bucketsOf = (histogram) => histogramSlot.of(histogram).buckets;

/** A positive integer or bigint, as a number. */
function amountFrom(value, name) {
  if (typeof value !== 'bigint') validateInteger(value, name, 1);
  else if (value < 1n || value > LARGEST) throw outOfRange(name, `>= 1n && <= ${LARGEST}n`, value);
  return Number(value);
}

function standardMoment(histogram, power) {
  const { mean, stddev } = histogram;
  return stddev > 0 ? bucketsOf(histogram).moment(power, mean) / stddev ** power : undefined;
}

class Histogram {
  constructor() {
    refuseConstruction();
  }

  get count() {
    return bucketsOf(this).total;
  }

  get exceeds() {
    return bucketsOf(this).exceeds;
  }

  get min() {
    return bucketsOf(this).list()[0]?.start ?? Number(LARGEST);
  }

  get max() {
    return bucketsOf(this).list().at(-1)?.end ?? 0;
  }

  get mean() {
    return bucketsOf(this).moment(1, 0);
  }

  get stddev() {
    return Math.sqrt(bucketsOf(this).moment(2, this.mean));
  }

  get skewness() {
    return standardMoment(this, 3) ?? 0;
  }

  /** Excess kurtosis, which is 0 for a normal distribution. */
  get kurtosis() {
    return (standardMoment(this, 4) ?? 3) - 3;
  }

  get percentiles() {
    return bucketsOf(this).percentiles();
  }

  get percentilesBigInt() {
    return new Map(Array.from(this.percentiles, ([percentile, value]) => [percentile, BigInt(value)]));
  }

  percentile(percentile) {
    validateNumber(percentile, 'percentile');
    if (!(percentile > 0 && percentile <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percentile);
    return bucketsOf(this).valueAtPercentile(percentile);
  }

  percentileBigInt(percentile) {
    return BigInt(this.percentile(percentile));
  }

  reset() {
    const state = histogramSlot.of(this);
    state.buckets.reset();
    state.lastSampleAt = null;
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev, skewness, kurtosis, percentiles } = this;
    return { count, min, max, mean, exceeds, stddev, skewness, kurtosis, percentiles: Object.fromEntries(percentiles) };
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return `[${this.constructor.name}]`;
    const { count, min, max, mean, exceeds, stddev, skewness, kurtosis, percentiles } = this;
    return `Histogram ${inspect({ min, max, mean, exceeds, stddev, skewness, kurtosis, count, percentiles }, options)}`;
  }
}

for (const name of ['count', 'exceeds', 'min', 'max']) {
  Object.defineProperty(Histogram.prototype, `${name}BigInt`, {
    configurable: true,
    get() {
      const value = BigInt(this[name]);
      return value > LARGEST ? LARGEST : value;
    },
  });
}

const MISSING_METHODS =
  'burnRate ccdf cdf cliffsD cohensD countAt export ksTest linearBuckets logBuckets mannWhitneyTest meanCI ' +
  'percentileCI percentilesAt qrde recordCorrected subtract welchTest';
for (const name of MISSING_METHODS.split(' ')) {
  const value = () => {
    throw notImplemented(`histogram.${name}`);
  };
  Object.defineProperty(Histogram.prototype, name, { value, writable: true, configurable: true });
}

/** Records the time since the last sample, if there was one. */
function sample(state) {
  const time = now();
  if (state.lastSampleAt !== null) state.buckets.record(Math.max(1, Math.round((time - state.lastSampleAt) * 1e6)));
  state.lastSampleAt = time;
}

class RecordableHistogram extends Histogram {
  record(value) {
    bucketsOf(this).record(amountFrom(value, 'val'));
  }

  recordDelta() {
    sample(histogramSlot.of(this));
  }

  add(other) {
    if (!(other instanceof RecordableHistogram)) throw invalidArgType('other', 'RecordableHistogram', other);
    bucketsOf(this).add(bucketsOf(other));
  }
}

/** Records the real interval between the runs of a timer, which grows when the loop is held up. */
class ELDHistogram extends Histogram {
  enable() {
    const state = histogramSlot.of(this);
    if (state.timer !== null) return false;
    const arm = () => {
      state.timer = require('runtime/platform').setTimer(onTimer, state.resolution, { ref: false });
    };
    const onTimer = () => {
      sample(state);
      arm();
    };
    state.lastSampleAt = null;
    arm();
    return true;
  }

  disable() {
    const state = histogramSlot.of(this);
    if (state.timer === null) return false;
    require('runtime/platform').clearTimer(state.timer);
    state.timer = null;
    return true;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

function create(Class, buckets, resolution = undefined) {
  return histogramSlot.fill(Object.create(Class.prototype), { buckets, resolution, lastSampleAt: null, timer: null });
}

function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  if (options.halfLife || options.threshold) throw notImplemented('A histogram with halfLife or threshold');
  const low = amountFrom(lowest, 'options.lowest');
  const high = amountFrom(highest, 'options.highest');
  if (high < 2 * low) throw outOfRange('options.highest', `>= 2 * options.lowest (${2 * low}n)`, highest);
  validateInteger(figures, 'options.figures', 1, 5);
  return create(RecordableHistogram, new Buckets(low, high, figures));
}

function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10, samplePerIteration } = options;
  if (samplePerIteration) throw notImplemented('monitorEventLoopDelay with samplePerIteration');
  validateInteger(resolution, 'options.resolution', 1);
  return create(ELDHistogram, new Buckets(1000, Infinity, 3), resolution);
}

module.exports = { RecordableHistogram, createHistogram, monitorEventLoopDelay };
