// node:http2 loads, because many packages require it whether or not they use it. Speaking HTTP/2 is not implemented.

const { missing } = require('node/missing');
const constants = require('node/http2/constants');

function getDefaultSettings() {
  return {
    __proto__: null,
    headerTableSize: constants.DEFAULT_SETTINGS_HEADER_TABLE_SIZE,
    enablePush: true,
    initialWindowSize: constants.DEFAULT_SETTINGS_INITIAL_WINDOW_SIZE,
    maxFrameSize: constants.DEFAULT_SETTINGS_MAX_FRAME_SIZE,
    maxConcurrentStreams: constants.DEFAULT_SETTINGS_MAX_CONCURRENT_STREAMS,
    maxHeaderSize: constants.DEFAULT_SETTINGS_MAX_HEADER_LIST_SIZE,
    maxHeaderListSize: constants.DEFAULT_SETTINGS_MAX_HEADER_LIST_SIZE,
    enableConnectProtocol: false,
  };
}

module.exports = {
  connect: missing('http2.connect'),
  constants,
  createServer: missing('http2.createServer'),
  createSecureServer: missing('http2.createSecureServer'),
  getDefaultSettings,
  getPackedSettings: missing('http2.getPackedSettings'),
  getUnpackedSettings: missing('http2.getUnpackedSettings'),
  performServerHandshake: missing('http2.performServerHandshake'),
  sensitiveHeaders: Symbol('sensitiveHeaders'),
  Http2ServerRequest: missing('http2.Http2ServerRequest'),
  Http2ServerResponse: missing('http2.Http2ServerResponse'),
};
