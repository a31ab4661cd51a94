// A Duplex that stands in front of other streams: its writes go to one, and its reads come from another.

const Duplex = require('node/stream/duplex');

class Bridge {
  #heldWrite = null;
  #heldFinal = null;
  #heldDestroy = null;
  #isInnerOver = false;

  /** `input` and `output` are Node streams, or undefined for a side that the duplex lacks. The owner adds `_read`. */
  constructor(input, output, { writableObjectMode, readableObjectMode }) {
    this.duplex = new Duplex({
      writable: Boolean(input),
      readable: Boolean(output),
      writableObjectMode,
      readableObjectMode,
    });
    if (input) this.#forwardWrites(input);
  }

  #forwardWrites(input) {
    input.on('drain', () => {
      const callback = this.#heldWrite;
      this.#heldWrite = null;
      callback?.();
    });
    this.duplex._write = (chunk, encoding, callback) => {
      if (input.write(chunk, encoding)) callback();
      else this.#heldWrite = callback;
    };
    this.duplex._final = (callback) => {
      input.end();
      this.#heldFinal = callback;
    };
  }

  /** Lets the duplex finish. */
  inputDone = () => {
    const callback = this.#heldFinal;
    this.#heldFinal = null;
    callback?.();
  };

  /** Destroying the duplex calls `abortInner(error)`. It closes once `innerOver` has been called. */
  onDestroy(abortInner) {
    this.duplex._destroy = (error, callback) => {
      this.#heldWrite = null;
      this.#heldFinal = null;
      if (this.#isInnerOver) {
        abortInner(error);
        callback(error);
      } else {
        this.#heldDestroy = callback;
        abortInner(error ?? require('node/stream/errors').aborted());
      }
    };
  }

  innerOver(error) {
    const callback = this.#heldDestroy;
    this.#heldDestroy = null;
    this.#isInnerOver = true;
    if (callback) callback(error);
    else if (error) this.duplex.destroy(error);
  }
}

module.exports = { Bridge };
