// stream.Writable: the public face of the state machine in writing.js.

const Stream = require('node/stream/legacy');
const writing = require('node/stream/writing');
const { begin, destroy, dispose, fail, lifecycleMethods } = require('node/stream/lifecycle');
const { checkedEncoding, defineAccessors } = require('node/stream/state');

const { WritableState, end, write } = writing;
const inheritsFrom = Function.prototype[Symbol.hasInstance];

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  // With the usual names in place from the start, the listener tables of all writables have one shape.
  this._events ??= { close: undefined, error: undefined, prefinish: undefined, finish: undefined, drain: undefined };
  this._writableState = new WritableState(options, this, false);
  if (options) writing.adoptSink(this, options);
  begin(this, options, writing.release);
}
Object.setPrototypeOf(Writable, Stream);
Object.setPrototypeOf(Writable.prototype, Stream.prototype);

// A Duplex inherits from Readable alone, and still counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return inheritsFrom.call(this, object) || (this === Writable && object?._writableState instanceof WritableState);
  },
});

const ifFunction = (value) => (typeof value === 'function' ? value : undefined);

Object.assign(Writable.prototype, lifecycleMethods, {
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return write(this, this._writableState, chunk, null, encoding) === true;
    return write(this, this._writableState, chunk, encoding, ifFunction(callback)) === true;
  },

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') end(this, this._writableState, null, null, chunk);
    else if (typeof encoding === 'function') end(this, this._writableState, chunk, null, encoding);
    else end(this, this._writableState, chunk, encoding, ifFunction(callback));
    return this;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    writing.uncork(this, this._writableState);
  },

  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkedEncoding(
      typeof encoding === 'string' ? encoding.toLowerCase() : encoding,
    );
    return this;
  },

  destroy(error, callback) {
    const state = this._writableState;
    if ((state.backlog || state.endCallbacks) && !state.destroyed) process.nextTick(writing.failWaiters, state);
    return destroy.call(this, error, callback);
  },

  pipe() {
    fail(this, require('node/stream/errors').cannotPipe());
  },

  _write(chunk, encoding, callback) {
    if (!this._writev) throw require('node/stream/errors').missingMethod('_write');
    this._writev([{ chunk, encoding }], callback);
  },

  _writev: null,

  [Symbol.asyncDispose]() {
    return dispose(this, this.writableFinished);
  },
});

// Old subclasses touch some of these before they have called the constructor.
defineAccessors(Writable.prototype, {
  get writable() {
    return this._writableState?.isOpen() ?? false;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableAborted() {
    const state = this._writableState;
    return state.writable !== false && Boolean(state.destroyed || state.errored) && !state.finished;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state) && state.needDrain && !state.ending && !state.destroyed;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
  get errored() {
    return this._writableState?.errored ?? null;
  },
  get closed() {
    return this._writableState?.closed ?? false;
  },
  get destroyed() {
    return this._writableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._writableState) this._writableState.destroyed = value;
  },
});

Object.assign(Writable, {
  WritableState,
  fromWeb: (stream, options) => require('node/stream/from-web').writableFromWeb(stream, options),
  toWeb: (stream) => require('node/stream/to-web').writableToWeb(stream),
});

module.exports = Writable;
