// node:stream/web.

require('runtime/interface').exportLazily(exports, {
  'runtime/streams': Object.keys(require('runtime/streams')),
  'runtime/compression': ['CompressionStream', 'DecompressionStream'],
});

require('node/missing').defineMissing(exports, 'stream/web', 'ReadableStreamTee');
