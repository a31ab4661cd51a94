// node:http2 loads, because many packages require it whether or not they use it. Speaking HTTP/2 is not implemented.

const { defineMissing } = require('node/missing');
const constants = require('node/http2/constants');

const MISSING = `connect createServer createSecureServer getPackedSettings getUnpackedSettings performServerHandshake
  Http2ServerRequest Http2ServerResponse`;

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
  constants,
  getDefaultSettings,
  sensitiveHeaders: Symbol('sensitiveHeaders'),
};
defineMissing(module.exports, 'http2', MISSING);
