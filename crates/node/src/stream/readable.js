// stream.Readable: the public face of the state machine in reading.js.

const Stream = require('node/stream/legacy');
const reading = require('node/stream/reading');
const { begin, dispose, lifecycleMethods } = require('node/stream/lifecycle');
const { defineAccessors } = require('node/stream/state');

const { ReadableState, push, read } = reading;
const emitter = Stream.prototype;

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  // With the usual names in place from the start, the listener tables of all readables have one shape.
  this._events ??= { close: undefined, error: undefined, data: undefined, end: undefined, readable: undefined };
  this._readableState = new ReadableState(options, this, false);
  if (typeof options?.read === 'function') this._read = options.read;
  begin(this, options, reading.release);
}
Object.setPrototypeOf(Readable, Stream);
Object.setPrototypeOf(Readable.prototype, Stream.prototype);

Object.assign(Readable.prototype, lifecycleMethods, {
  push(chunk, encoding) {
    return push(this, this._readableState, chunk, encoding);
  },

  unshift(chunk, encoding) {
    return reading.unshift(this, this._readableState, chunk, encoding);
  },

  read(size) {
    return read(this, this._readableState, size);
  },

  _read(_size) {
    throw require('node/stream/errors').missingMethod('_read');
  },

  setEncoding(encoding) {
    const state = this._readableState;
    state.decodeAs(encoding);
    let text = '';
    for (const chunk of state.buffer) text += state.decoder.write(chunk);
    if (state.ended) text += state.decoder.end();
    state.buffer = text === '' ? [] : [text];
    state.length = text.length;
    return this;
  },

  pause() {
    reading.pause(this, this._readableState);
    return this;
  },

  resume() {
    reading.resume(this, this._readableState);
    return this;
  },

  isPaused() {
    return this._readableState.paused || this._readableState.flowing === false;
  },

  on(type, listener) {
    const result = emitter.on.call(this, type, listener);
    if (type === 'data') reading.dataListenerAdded(this, this._readableState);
    else if (type === 'readable') reading.readableListenerAdded(this, this._readableState);
    return result;
  },

  removeListener(type, listener) {
    const result = emitter.removeListener.call(this, type, listener);
    if (type === 'data') reading.dataListenerRemoved(this, this._readableState);
    else if (type === 'readable') process.nextTick(reading.reconsiderMode, this);
    return result;
  },

  removeAllListeners(type) {
    const result = emitter.removeAllListeners.apply(this, arguments);
    if (type === 'readable' || type === undefined) process.nextTick(reading.reconsiderMode, this);
    return result;
  },

  pipe(destination, options) {
    return require('node/stream/pipe').pipe(this, destination, options);
  },

  unpipe(destination) {
    if (this._readableState.pipes.length > 0) require('node/stream/pipe').unpipe(this, destination);
    return this;
  },

  wrap(legacyStream) {
    return require('node/stream/from').feedFromLegacy(this, legacyStream);
  },

  compose(stream, options) {
    return require('node/stream/compose').composeAfter(this, stream, options);
  },

  iterator(options) {
    if (options !== undefined) require('runtime/validate').validateObject(options, 'options');
    return require('node/stream/iterator').iterate(this, options);
  },

  [Symbol.asyncIterator]() {
    return require('node/stream/iterator').iterate(this);
  },

  [Symbol.asyncDispose]() {
    return dispose(this, this.readableEnded);
  },
});
Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

for (const name of 'map filter flatMap drop take forEach some every find reduce toArray'.split(' ')) {
  const { [name]: value } = {
    [name](...args) {
      return require('node/stream/operators')[name](this, ...args);
    },
  };
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}

// Old subclasses touch some of these before they have called the constructor.
defineAccessors(Readable.prototype, {
  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const state = this._readableState;
    return state.readable !== false && Boolean(state.destroyed || state.errored) && !state.endEmitted;
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableBuffer() {
    return this._readableState?.buffer;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get errored() {
    return this._readableState?.errored ?? null;
  },
  get closed() {
    return this._readableState?.closed ?? false;
  },
  get destroyed() {
    return this._readableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._readableState) this._readableState.destroyed = value;
  },
});

Object.assign(Readable, {
  ReadableState,
  from: (iterable, options) => require('node/stream/from').fromIterable(Readable, iterable, options),
  wrap: (legacyStream, options) => require('node/stream/from').fromLegacy(legacyStream, options),
  fromWeb: (stream, options) => require('node/stream/from-web').readableFromWeb(stream, options),
  toWeb: (stream, options) => require('node/stream/to-web').readableToWeb(stream, options),
});

module.exports = Readable;
