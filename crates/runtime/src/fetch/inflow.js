// The body of a response on its way in: a queue between the connection and whoever reads it.

/** With this much unread, the connection stops reading. */
const HIGH_WATER_MARK = 64 * 1024;

/** The error of a body that breaks off. */
const terminated = (cause) => new TypeError('terminated', { cause });

class Inflow {
  /** `supplier` has `pause()`, `resume()` and `cancel()`, and is not called once the body has ended or failed. */
  constructor(supplier) {
    this.supplier = supplier;
    this.chunks = [];
    this.size = 0;
    this.hasFailed = false;
    this.error = undefined;
    /** What `next` and `takeAll` take from: this queue, or the last of a chain of content decoders. */
    this.outlet = this;
    /** Called when there is more to take, or never will be. */
    this.waiter = null;
  }

  get isOpen() {
    return this.supplier !== null;
  }

  push(bytes) {
    this.chunks.push(bytes);
    this.size += bytes.length;
    this.#wake();
    if (this.size >= HIGH_WATER_MARK) this.supplier?.pause();
  }

  end() {
    this.supplier = null;
    this.#wake();
  }

  fail(error) {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.error = error;
    this.chunks = [];
    this.end();
  }

  /** Nobody wants the rest. */
  cancel() {
    const { supplier } = this;
    this.supplier = null;
    this.waiter = null;
    this.chunks = [];
    supplier?.cancel();
  }

  /** The oldest chunk as it was received, or null if there is none just now. */
  take() {
    const bytes = this.chunks.shift();
    if (bytes === undefined) return null;
    this.size -= bytes.length;
    if (this.size < HIGH_WATER_MARK) this.supplier?.resume();
    return bytes;
  }

  /** Resolves to the next decoded chunk, or to null at the end. */
  next() {
    return new Promise((resolve, reject) => {
      const attempt = () => {
        const bytes = this.#takeDecoded();
        if (this.hasFailed) reject(this.error);
        else if (bytes !== null || !this.isOpen) resolve(bytes);
        else this.waiter = attempt;
      };
      attempt();
    });
  }

  /** Calls `onChunks` with every decoded chunk, or else `onError`. */
  takeAll(onChunks, onError) {
    const chunks = [];
    const attempt = () => {
      for (let bytes = this.#takeDecoded(); bytes !== null; bytes = this.#takeDecoded()) chunks.push(bytes);
      if (this.hasFailed) onError(this.error);
      else if (this.isOpen) this.waiter = attempt;
      else onChunks(chunks);
    };
    attempt();
  }

  #takeDecoded() {
    try {
      return this.hasFailed ? null : this.outlet.take();
    } catch (cause) {
      this.cancel();
      this.fail(terminated(cause));
      return null;
    }
  }

  #wake() {
    const { waiter } = this;
    this.waiter = null;
    waiter?.();
  }
}

module.exports = { Inflow, terminated };
