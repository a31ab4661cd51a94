// stream.duplexPair: two duplexes, each of which reads what the other is written.

const Duplex = require('node/stream/duplex');

class DuplexSide extends Duplex {
  #peer;
  /** The callback of the peer's write, held until this side wants more. */
  #heldWrite = null;

  constructor(options, peer = undefined) {
    super(options);
    this.#peer = peer;
    if (peer) peer.#peer = this;
  }

  _read() {
    const callback = this.#heldWrite;
    this.#heldWrite = null;
    callback?.();
  }

  _write(chunk, _encoding, callback) {
    if (chunk.length === 0) {
      process.nextTick(callback);
      return;
    }
    this.#peer.push(chunk);
    this.#peer.#heldWrite = callback;
  }

  _final(callback) {
    this.#peer.on('end', callback).push(null);
  }

  _destroy(error, callback) {
    process.nextTick(() => {
      const peer = this.#peer;
      if (peer.destroyed) return;
      if (error) peer.destroy();
      else peer.push(null);
    });
    callback(error);
  }
}

exports.duplexPair = (options) => {
  const first = new DuplexSide(options);
  return [first, new DuplexSide(options, first)];
};
