// node:stream. The classes load now; each function loads its file when it is first called.

const Stream = require('node/stream/legacy');
const { asBuffer, getDefaultHighWaterMark, setDefaultHighWaterMark } = require('node/stream/state');

const status = () => require('node/stream/status');

Object.assign(Stream, {
  Stream,
  Readable: require('node/stream/readable'),
  Writable: require('node/stream/writable'),
  Duplex: require('node/stream/duplex'),
  Transform: require('node/stream/transform'),
  PassThrough: require('node/stream/passthrough'),
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  addAbortSignal: (signal, stream) => require('node/stream/abort').addAbortSignal(signal, stream),
  compose: (...stages) => require('node/stream/compose').compose(...stages),
  destroy: (stream, error) => require('node/stream/abort').abortStream(stream, error),
  duplexPair: (options) => require('node/stream/pair').duplexPair(options),
  finished: (...args) => require('node/stream/finished').finished(...args),
  pipeline: (...args) => require('node/stream/pipeline').pipeline(...args),
  isDestroyed: (stream) => status().isDestroyed(stream),
  isDisturbed: (stream) => status().isDisturbed(stream),
  isErrored: (stream) => status().isErrored(stream),
  isReadable: (stream) => status().isReadable(stream),
  isWritable: (stream) => status().isWritable(stream),
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (value) => require('runtime/types').isUint8Array(value),
  _uint8ArrayToBuffer: asBuffer,
});

Object.defineProperty(Stream, 'promises', {
  enumerable: true,
  configurable: true,
  get: () => require('node/stream/promises'),
});

for (const name of ['finished', 'pipeline']) {
  Object.defineProperty(Stream[name], Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require('node/stream/promises')[name],
  });
}

module.exports = Stream;
