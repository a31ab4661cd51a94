// The module loads with Node's exports and constants.
const http2 = require('node:http2');

console.log(Object.keys(http2), http2.getDefaultSettings(), typeof http2.sensitiveHeaders);
const { constants } = http2;
console.log(Object.keys(constants).length, constants.HTTP2_HEADER_PATH, constants.HTTP_STATUS_TEAPOT);
console.log(constants.HTTP2_METHOD_VERSION_CONTROL, constants.NGHTTP2_CANCEL, constants.HTTP_STATUS_MULTI_STATUS);
