// The web stream classes. Most programs want only ReadableStream, so each loads when it is first named.

require('runtime/interface').exportLazily(exports, {
  'runtime/streams/readable': ['ReadableStream', 'ReadableStreamDefaultReader', 'ReadableStreamDefaultController'],
  'runtime/streams/bytes': ['ReadableByteStreamController', 'ReadableStreamBYOBReader', 'ReadableStreamBYOBRequest'],
  'runtime/streams/writable': ['WritableStream', 'WritableStreamDefaultWriter', 'WritableStreamDefaultController'],
  'runtime/streams/transform': ['TransformStream', 'TransformStreamDefaultController'],
  'runtime/streams/strategies': ['ByteLengthQueuingStrategy', 'CountQueuingStrategy'],
  'runtime/streams/text': ['TextDecoderStream', 'TextEncoderStream'],
});
