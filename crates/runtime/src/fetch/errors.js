// The causes of a failed fetch, under the names and codes that programs know from Node.

function cause(name, code, message) {
  return Object.assign(new Error(message), { name, code });
}

module.exports = {
  bodyTimeout: () => cause('BodyTimeoutError', 'UND_ERR_BODY_TIMEOUT', 'Body Timeout Error'),
  connectTimeout: (address, timeout) =>
    cause(
      'ConnectTimeoutError',
      'UND_ERR_CONNECT_TIMEOUT',
      `Connect Timeout Error (attempted address: ${address}, timeout: ${timeout}ms)`,
    ),
  headersTimeout: () => cause('HeadersTimeoutError', 'UND_ERR_HEADERS_TIMEOUT', 'Headers Timeout Error'),
  invalidHeader: (name) =>
    name === 'expect'
      ? cause('NotSupportedError', 'UND_ERR_NOT_SUPPORTED', 'expect header not supported')
      : cause('InvalidArgumentError', 'UND_ERR_INVALID_ARG', `invalid ${name} header`),
  lengthMismatch: () =>
    cause(
      'RequestContentLengthMismatchError',
      'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH',
      'Request body length does not match content-length header',
    ),
  malformedResponse: ({ code, reason }) =>
    code === 'HPE_HEADER_OVERFLOW'
      ? cause('HeadersOverflowError', 'UND_ERR_HEADERS_OVERFLOW', 'Headers Overflow Error')
      : cause('HTTPParserError', undefined, `Response does not match the HTTP/1.1 protocol (${reason})`),
  socket: (message) => cause('SocketError', 'UND_ERR_SOCKET', message),
};
