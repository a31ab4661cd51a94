// node:http2 loads, because many packages require it whether or not they use it. Speaking HTTP/2 is not implemented.

const constants = require('node/http2/constants');

function refuse(name) {
  throw require('runtime/errors').notImplemented(`http2.${name}`);
}

class Http2ServerRequest {
  constructor() {
    refuse('Http2ServerRequest');
  }
}

class Http2ServerResponse {
  constructor() {
    refuse('Http2ServerResponse');
  }
}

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
  connect: () => refuse('connect'),
  constants,
  createServer: () => refuse('createServer'),
  createSecureServer: () => refuse('createSecureServer'),
  getDefaultSettings,
  getPackedSettings: () => refuse('getPackedSettings'),
  getUnpackedSettings: () => refuse('getUnpackedSettings'),
  performServerHandshake: () => refuse('performServerHandshake'),
  sensitiveHeaders: Symbol('sensitiveHeaders'),
  Http2ServerRequest,
  Http2ServerResponse,
};
