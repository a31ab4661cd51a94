// The errors of node:http, worded as in Node 26. Loaded when one is needed.

const errors = require('runtime/errors');

const { codedError } = errors;
const format = (...parts) => require('runtime/inspect').format(...parts);

module.exports = {
  ...errors,
  alreadyFinished: () =>
    codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'),
  bodyNotAllowed: () =>
    codedError(
      Error,
      'ERR_HTTP_BODY_NOT_ALLOWED',
      'Adding content for this request method or response status is not allowed.',
    ),
  cannotPipe: () => codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  connectionReset: (message) => Object.assign(new Error(message), { code: 'ECONNRESET' }),
  destroyed: (method) =>
    codedError(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  headersSent: (verb) =>
    codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`),
  invalidCharacter: (place, name) =>
    codedError(
      TypeError,
      'ERR_INVALID_CHAR',
      `Invalid character in ${place}${name === undefined ? '' : ` ["${name}"]`}`,
    ),
  invalidProtocol: (given, expected) =>
    codedError(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${given}" not supported. Expected "${expected}"`),
  invalidStatus: (status) =>
    codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', format('Invalid status code: %s', status)),
  invalidToken: (role, token) =>
    codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', format('%s must be a valid HTTP token ["%s"]', role, token)),
  lengthMismatch: (actual, declared) =>
    codedError(
      Error,
      'ERR_HTTP_CONTENT_LENGTH_MISMATCH',
      `Response body's content-length of ${actual} byte(s) does not match the content-length of ${declared} byte(s) set in header`,
    ),
  missingMethod: (name) => codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${name} method is not implemented`),
  missingValue: (name) =>
    codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`),
  nullChunk: () => codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  requestTimeout: () => codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'),
  socketAssigned: () => codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket'),
  socketEncoding: () =>
    codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', 'Changing the socket encoding is not allowed per RFC7230 Section 3.'),
  trailerWithoutChunks: () =>
    codedError(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding'),
  unescapedPath: () => codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters'),
  writeAfterEnd: () => codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end'),
};
