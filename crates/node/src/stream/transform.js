// stream.Transform: a Duplex whose output is computed from its input. A write is not answered while the output is
// full, which is how back-pressure passes through.

const Duplex = require('node/stream/duplex');

const kHeldWrite = Symbol('heldWrite');

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  if (options && (options.highWaterMark ?? options.readableHighWaterMark) === 0) {
    // Asking for no buffering must not leave the writable side with its default buffer.
    const writableHighWaterMark = options.writableHighWaterMark || 0;
    options = { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
  }
  Duplex.call(this, options);
  this._readableState.sync = false;
  this[kHeldWrite] = null;
  if (typeof options?.transform === 'function') this._transform = options.transform;
  if (typeof options?.flush === 'function') this._flush = options.flush;
  this.on('prefinish', flushAfterOwnFinal);
}
Object.setPrototypeOf(Transform, Duplex);
Object.setPrototypeOf(Transform.prototype, Duplex.prototype);

function flushAndEnd(callback) {
  const done = (error, lastChunk) => {
    if (error) {
      if (callback) callback(error);
      else this.destroy(error);
      return;
    }
    if (lastChunk !== undefined && lastChunk !== null) this.push(lastChunk);
    this.push(null);
    callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(done);
  else done();
}

/** A subclass that replaces `_final` still gets its `_flush` and its end. */
function flushAfterOwnFinal() {
  if (this._final !== flushAndEnd) flushAndEnd.call(this);
}

Object.assign(Transform.prototype, {
  _final: flushAndEnd,

  _transform(_chunk, _encoding, _callback) {
    throw require('node/stream/errors').missingMethod('_transform');
  },

  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const lengthBefore = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) {
        callback(error);
        return;
      }
      if (result !== undefined && result !== null) this.push(result);
      const filledOutput = output.length !== lengthBefore && output.length >= output.highWaterMark;
      if (output.ended) process.nextTick(callback);
      else if (filledOutput && !this._writableState.ended) this[kHeldWrite] = callback;
      else callback();
    });
  },

  _read() {
    const callback = this[kHeldWrite];
    if (!callback) return;
    this[kHeldWrite] = null;
    callback();
  },
});

module.exports = Transform;
