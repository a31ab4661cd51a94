// stream.Duplex: a Readable that has Writable's members mixed in.

const Readable = require('node/stream/readable');
const Writable = require('node/stream/writable');
const reading = require('node/stream/reading');
const writing = require('node/stream/writing');
const { begin } = require('node/stream/lifecycle');
const { defineAccessors } = require('node/stream/state');

function releaseBothSides(stream) {
  reading.release(stream);
  writing.release(stream);
}

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  this._events ??= {
    close: undefined,
    error: undefined,
    prefinish: undefined,
    finish: undefined,
    drain: undefined,
    data: undefined,
    end: undefined,
    readable: undefined,
  };
  this._readableState = new reading.ReadableState(options, this, true);
  this._writableState = new writing.WritableState(options, this, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options) {
    if (options.readable === false) this._readableState.disable();
    if (options.writable === false) this._writableState.disable();
    if (typeof options.read === 'function') this._read = options.read;
    writing.adoptSink(this, options);
  }
  begin(this, options, releaseBothSides);
}
Object.setPrototypeOf(Duplex, Readable);
Object.setPrototypeOf(Duplex.prototype, Readable.prototype);

for (const name of Object.getOwnPropertyNames(Writable.prototype)) {
  if (name === 'destroy' || !(name in Readable.prototype)) {
    Object.defineProperty(Duplex.prototype, name, Object.getOwnPropertyDescriptor(Writable.prototype, name));
  }
}

defineAccessors(Duplex.prototype, {
  get destroyed() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  set destroyed(value) {
    if (!this._readableState || !this._writableState) return;
    this._readableState.destroyed = value;
    this._writableState.destroyed = value;
  },
});

Object.assign(Duplex, {
  from: (body) => require('node/stream/duplex-from').duplexFrom(body),
  fromWeb: (pair, options) => require('node/stream/from-web').duplexFromWeb(pair, options),
  toWeb: (duplex, options) => require('node/stream/to-web').duplexToWeb(duplex, options),
});

module.exports = Duplex;
