// node:http, following Node 26.

const agents = require('node/http/agent');
const { validateHeaderName, validateHeaderValue } = require('node/http/headers');
const { IncomingMessage } = require('node/http/incoming');
const { maxHeaderSize } = require('node/http/options');
const { OutgoingMessage } = require('node/http/outgoing');
const { ClientRequest } = require('node/http/request');
const { ServerResponse } = require('node/http/response');
const { connectionListener, Server } = require('node/http/server');
const { STATUS_CODES } = require('node/http/status');
const { METHODS } = require('runtime/http');
const { isFieldValue, isToken } = require('runtime/http/syntax');
const { validateInteger, validateObject, validateOneOf } = require('runtime/validate');

function createServer(options, requestListener) {
  return new Server(options, requestListener);
}

function request(url, options, callback) {
  return new ClientRequest(url, options, callback);
}

function get(url, options, callback) {
  return request(url, options, callback).end();
}

function isValidHeaderValue(value, options = {}) {
  validateObject(options, 'options');
  const { httpValidation = 'strict' } = options;
  validateOneOf(httpValidation, 'options.httpValidation', ['strict', 'relaxed']);
  return value !== undefined && typeof value !== 'symbol' && isFieldValue(value, httpValidation === 'relaxed');
}

module.exports = {
  _connectionListener: connectionListener,
  METHODS: METHODS.toSorted(),
  STATUS_CODES,
  Agent: agents.Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer,
  validateHeaderName,
  validateHeaderValue,
  isValidHeaderName: (name) => typeof name === 'string' && isToken(name),
  isValidHeaderValue,
  websocketMask: (source, mask, output, offset, length) =>
    require('node/http/masking').websocketMask(source, mask, output, offset, length),
  websocketUnmask: (buffer, mask) => require('node/http/masking').websocketUnmask(buffer, mask),
  get,
  request,
  /** A parser goes with its connection, so none is ever idle and any limit holds. */
  setMaxIdleHTTPParsers(max) {
    validateInteger(max, 'max', 1);
  },
  setGlobalProxyFromEnv(environment = process.env) {
    validateObject(environment, 'proxyEnv');
    agents.refuseProxy(environment);
    return function restore() {};
  },
  get maxHeaderSize() {
    return maxHeaderSize;
  },
  get globalAgent() {
    return agents.globalAgent;
  },
  set globalAgent(agent) {
    agents.globalAgent = agent;
  },
};
