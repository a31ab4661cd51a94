// The counts behind a histogram. Buckets are HdrHistogram's (http://hdrhistogram.org): a value keeps a fixed number of
// significant bits, so answers match Node's. Only buckets that have been hit take memory.

/** The position of the highest set bit of a positive whole number. */
const highestBit = (value) => (value < 2 ** 32 ? 31 - Math.clz32(value) : 63 - Math.clz32(value / 2 ** 32));

class Buckets {
  /** A bucket's lowest value, and its count. */
  #counts = new Map();
  #smallestWidthBits;
  #significantBits;
  #highest;
  total = 0;
  /** How many values were too large to record. */
  exceeds = 0;

  constructor(lowest, highest, figures) {
    this.#smallestWidthBits = highestBit(lowest);
    this.#significantBits = Math.ceil(Math.log2(2 * 10 ** figures));
    this.#highest = highest;
  }

  widthAt(value) {
    return 2 ** Math.max(this.#smallestWidthBits, highestBit(value) + 1 - this.#significantBits);
  }

  record(value, count = 1) {
    if (value > this.#highest) {
      this.exceeds += count;
      return;
    }
    const start = value - (value % this.widthAt(value));
    this.#counts.set(start, (this.#counts.get(start) ?? 0) + count);
    this.total += count;
  }

  add(other) {
    this.exceeds += other.exceeds;
    for (const { start, count } of other.list()) this.record(start, count);
  }

  reset() {
    this.#counts.clear();
    this.total = 0;
    this.exceeds = 0;
  }

  /** The buckets in order, each with its lowest and highest value, its count and the count up to and including it. */
  list() {
    let cumulative = 0;
    return Array.from(Float64Array.from(this.#counts.keys()).sort(), (start) => {
      const count = this.#counts.get(start);
      cumulative += count;
      return { start, end: start + this.widthAt(start) - 1, count, cumulative };
    });
  }

  /** The mean of `(value - centre) ** power`, with each value taken to be in the middle of its bucket. */
  moment(power, centre) {
    let sum = 0;
    for (const { start, end, count } of this.list()) sum += count * (Math.ceil((start + end) / 2) - centre) ** power;
    return sum / this.total;
  }

  valueAtPercentile(percentile) {
    const rank = Math.max(1, Math.round((percentile / 100) * this.total));
    return this.list().find((bucket) => bucket.cumulative >= rank)?.end ?? 0;
  }

  /** Percentiles 0, 50, 75, 87.5 and so on, up to the first that falls in the last bucket, and then 100. */
  percentiles() {
    const values = new Map();
    const buckets = this.list();
    let percentile = 0;
    for (const { start, cumulative } of buckets) {
      while (percentile <= (100 * cumulative) / this.total) {
        values.set(percentile, start);
        percentile += (100 - percentile) / 2;
        if (cumulative === this.total) break;
      }
    }
    return values.set(100, buckets.at(-1)?.start ?? 0);
  }
}

module.exports = { Buckets };
