// node:https: node:http on the sockets of node:tls.

const { Agent: HttpAgent, GLOBAL_AGENT_OPTIONS } = require('node/http/agent');
const { inherit } = require('node/http/inherit');
const { ClientRequest, readArguments } = require('node/http/request');
const { optionsFrom, serverMethods, startServing, storeOptions } = require('node/http/server');
const tls = require('node/tls');

/** In a request's options: a number that keeps its socket apart, since it checks the server in its own way. */
const kOwnCheck = Symbol('kOwnCheck');
let ownCheckCount = 0;

/** On an agent: the latest TLS session for each name, oldest name first. */
const kSessions = Symbol('kSessions');

function reportHandshakeError(error, socket) {
  if (!this.emit('clientError', error, socket)) socket.destroy(error);
}

function Server(options, requestListener) {
  if (!(this instanceof Server)) return new Server(options, requestListener);
  const settings = optionsFrom(options);
  storeOptions(this, settings);
  const ALPNProtocols = settings.ALPNCallback ? undefined : ['http/1.1'];
  tls.Server.call(this, { noDelay: true, ALPNProtocols, ...settings });
  startServing(this, 'secureConnection', options, requestListener);
  this.on('tlsClientError', reportHandshakeError);
}
inherit(Server, tls.Server, serverMethods);

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  HttpAgent.call(this, {
    ...options,
    defaultPort: options?.defaultPort ?? 443,
    protocol: options?.protocol ?? 'https:',
  });
  this.maxCachedSessions = this.options.maxCachedSessions ?? 100;
  this[kSessions] = new Map();
}

function keepSessions(agent, name, socket) {
  const sessions = agent[kSessions];
  socket.on('session', (session) => {
    sessions.set(name, session);
    if (sessions.size > agent.maxCachedSessions) sessions.delete(sessions.keys().next().value);
  });
  socket.once('close', (hadError) => hadError && sessions.delete(name));
}

/** Requests share a socket only if they agree on all of these. */
const TRUST_OPTIONS = `ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion
  secureProtocol crl honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs privateKeyIdentifier
  privateKeyEngine`.split(/\s+/);

function describeOption(options, name) {
  const value = options[name];
  if (value === undefined || value === null || (name === 'servername' && value === options.host)) return '';
  if (name === 'sigalgs') return JSON.stringify(value);
  if (name === 'pfx' && Array.isArray(value)) {
    return value.map((file) => `:${file?.buf || file}:${file?.passphrase || options.passphrase}`).join('');
  }
  return `${value}`;
}

inherit(Agent, HttpAgent, {
  /** Takes `(options)`, `(port, options)` or `(port, host, options)`. */
  createConnection(...args) {
    const options = { ...args.find((argument) => typeof argument === 'object' && argument !== null) };
    if (typeof args[0] === 'number') options.port = args[0];
    if (typeof args[1] === 'string') options.host = args[1];
    const name = options._agentKey;
    options.session ??= this[kSessions].get(name);
    const socket = tls.connect(options);
    if (options[kOwnCheck]) socket[kOwnCheck] = true;
    else if (name !== undefined) keepSessions(this, name, socket);
    return socket;
  },

  getName(options = {}) {
    let name = HttpAgent.prototype.getName.call(this, options);
    for (let at = 0; at < TRUST_OPTIONS.length; at++) name += `:${describeOption(options, TRUST_OPTIONS[at])}`;
    return options[kOwnCheck] ? `${name}:${options[kOwnCheck]}` : name;
  },

  keepSocketAlive(socket) {
    return !socket[kOwnCheck] && HttpAgent.prototype.keepSocketAlive.call(this, socket);
  },
});

function createServer(options, requestListener) {
  return new Server(options, requestListener);
}

function request(first, second, third) {
  const { options, callback } = readArguments(first, second, third);
  options._defaultAgent = module.exports.globalAgent;
  const { checkServerIdentity = tls.checkServerIdentity } = options;
  // An agent's options win over a request's.
  const agentChecks = (options.agent ?? options._defaultAgent)?.options?.checkServerIdentity !== undefined;
  if (checkServerIdentity !== tls.checkServerIdentity && !agentChecks) options[kOwnCheck] = ++ownCheckCount;
  return new ClientRequest(options, callback);
}

function get(url, options, callback) {
  return request(url, options, callback).end();
}

module.exports = { Agent, globalAgent: new Agent(GLOBAL_AGENT_OPTIONS), Server, createServer, get, request };
