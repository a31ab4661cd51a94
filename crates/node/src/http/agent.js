// http.Agent: a pool of sockets for each origin, and a queue for the requests that must wait for one.
//
// `sockets`, `freeSockets` and `requests` map `getName(options)` to lists, and a list that empties is removed.
// Subclasses replace any of the public methods, so the pool reaches its own steps through them.

const EventEmitter = require('node/events');
const { inherit } = require('node/http/inherit');
const net = require('node/net');
const dropKey = require('runtime/drop-key');
const { getContext, setContext } = require('runtime/context');
const { validateNumber, validateOneOf, validateString } = require('runtime/validate');

/** On a queued request: the options and async context that it was made with. */
const kQueued = Symbol('kQueued');

const PROXY_VARIABLES = ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY'];

/** Going direct when a proxy was asked for would send traffic where the program did not mean it to go. */
function refuseProxy(environment) {
  if (!PROXY_VARIABLES.some((name) => environment?.[name])) return;
  throw require('runtime/errors').notImplemented('Choosing an HTTP proxy from the environment');
}

/** A connection may be both returned and passed to the callback. */
function firstOutcome(callback) {
  let isSettled = false;
  return (error, socket) => {
    if (isSettled) return;
    isSettled = true;
    callback(error, socket);
  };
}

function addTo(table, name, item) {
  table[name] ??= [];
  table[name].push(item);
}

function removeFrom(table, name, item) {
  const list = table[name];
  const at = list === undefined ? -1 : list.indexOf(item);
  if (at === -1) return;
  list.splice(at, 1);
  if (list.length === 0) dropKey(table, name);
}

const countOf = (table, name) => table[name]?.length ?? 0;
const allSockets = (agent) => [...Object.values(agent.freeSockets), ...Object.values(agent.sockets)].flat();

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  const settings = { __proto__: null, ...options };
  if (settings.noDelay === undefined) settings.noDelay = true;
  // A request's path must not reach `net`, which would take it for a socket file.
  settings.path = null;
  const { maxTotalSockets = Infinity, agentKeepAliveTimeoutBuffer: margin } = settings;
  this.options = settings;
  this.defaultPort = settings.defaultPort || 80;
  this.protocol = settings.protocol || 'http:';
  this.requests = { __proto__: null };
  this.sockets = { __proto__: null };
  this.freeSockets = { __proto__: null };
  this.keepAliveMsecs = settings.keepAliveMsecs || 1000;
  this.keepAlive = settings.keepAlive || false;
  this.maxSockets = settings.maxSockets || Agent.defaultMaxSockets;
  this.maxFreeSockets = settings.maxFreeSockets || 256;
  this.scheduling = settings.scheduling || 'lifo';
  this.maxTotalSockets = maxTotalSockets;
  this.totalSocketCount = 0;
  this.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
  validateOneOf(this.scheduling, 'scheduling', ['fifo', 'lifo']);
  validateNumber(maxTotalSockets, 'maxTotalSockets', 1);
  refuseProxy(settings.proxyEnv);
  this.on('free', takeBack);
  this.on('newListener', relayKeysWhenAsked);
}
Agent.defaultMaxSockets = Infinity;

function relayKeys(agent, socket) {
  socket.on('keylog', (line) => agent.emit('keylog', line, socket));
}

function relayKeysWhenAsked(event) {
  if (event !== 'keylog') return;
  this.removeListener('newListener', relayKeysWhenAsked);
  for (const socket of allSockets(this)) relayKeys(this, socket);
}

/** The name to ask a TLS server for: that in the Host header, unless it is an address. */
function serverNameOf(request, host) {
  const header = request.getHeader('host');
  let name = host;
  if (header) {
    validateString(header, 'options.headers.host');
    const colon = header.indexOf(':');
    if (header.startsWith('[')) name = /^\[(.*?)\]/.exec(header)?.[1] ?? header;
    else name = colon === -1 ? header : header.slice(0, colon);
  }
  return net.isIP(name) ? '' : name;
}

function connectionOptions(agent, request, options) {
  const merged = { __proto__: null, ...options, ...agent.options };
  if (merged.socketPath) merged.path = merged.socketPath;
  if (!merged.servername && merged.servername !== '') merged.servername = serverNameOf(request, merged.host);
  return merged;
}

function assign(agent, request, socket) {
  request.onSocket(socket);
  const { timeout } = request;
  if (timeout !== undefined && timeout !== (agent.options.timeout || 0)) socket.setTimeout(timeout);
}

function discardIdle() {
  this.destroy();
  this.emit('agentRemove');
}

/** Bytes that nobody asked for would be read as the answer to the next request. */
function distrustIdle() {
  this.destroy();
}

/** Passes a socket that a request has finished with to the next request, or keeps it idle, or closes it. */
function takeBack(socket, options) {
  if (!socket.writable) return socket.destroy();
  const name = this.getName(options);
  const next = this.requests[name]?.[0];
  if (next !== undefined) {
    removeFrom(this.requests, name, next);
    const outer = getContext();
    setContext(next[kQueued] ? next[kQueued].context : outer);
    assign(this, next, socket);
    setContext(outer);
    return;
  }
  const idle = countOf(this.freeSockets, name);
  const hasRoom =
    idle < this.maxFreeSockets &&
    idle + countOf(this.sockets, name) <= this.maxSockets &&
    this.totalSocketCount <= this.maxTotalSockets;
  const isReusable = this.keepAlive && socket._httpMessage?.shouldKeepAlive && !(socket.readableLength > 0);
  if (!isReusable || !hasRoom || !this.keepSocketAlive(socket)) return socket.destroy();
  socket._httpMessage = null;
  addTo(this.freeSockets, name, socket);
  this.removeSocket(socket, options);
  socket.on('error', discardIdle);
  socket.on('data', distrustIdle);
}

function takeIdle(agent, name) {
  while (countOf(agent.freeSockets, name) > 0) {
    const list = agent.freeSockets[name];
    const socket = agent.scheduling === 'fifo' ? list.shift() : list.pop();
    if (list.length === 0) dropKey(agent.freeSockets, name);
    if (!socket.destroyed) return socket.removeListener('data', distrustIdle);
  }
  return undefined;
}

function adopt(agent, socket, name, options) {
  const forget = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout() {
      if (Object.values(agent.freeSockets).some((list) => list.includes(socket))) socket.destroy();
    },
    agentRemove() {
      forget();
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
    },
  });
  for (const [event, listener] of listeners) socket.on(event, listener);
  if (agent.listenerCount('keylog') > 0) relayKeys(agent, socket);
  addTo(agent.sockets, name, socket);
  agent.totalSocketCount++;
}

/** A socket for `name` has gone, which makes room for that origin's queue, or else for one that has no socket. */
function connectForQueue(agent, name, options) {
  let request = agent.requests[name]?.[0];
  let settings = options;
  if (request === undefined) {
    const starved = Object.keys(agent.requests).find((other) => countOf(agent.sockets, other) === 0);
    request = agent.requests[starved]?.[0];
    settings = request?.[kQueued]?.options;
  }
  if (!request || !settings) return;
  agent.createSocket(request, settings, (error, socket) => {
    if (!error) return socket.emit('free');
    removeFrom(agent.requests, agent.getName(settings), request);
    request.onSocket(null, error);
    connectForQueue(agent, name, options);
  });
}

inherit(Agent, EventEmitter, {
  createConnection(...args) {
    return net.createConnection(...args);
  },

  getName({ host, port, localAddress, family, socketPath } = {}) {
    const origin = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    return origin + (family === 4 || family === 6 ? `:${family}` : '') + (socketPath ? `:${socketPath}` : '');
  },

  addRequest(request, given, port, localAddress) {
    const options = connectionOptions(
      this,
      request,
      typeof given === 'string' ? { host: given, port, localAddress } : given,
    );
    const name = this.getName(options);
    this.sockets[name] ??= [];
    const socket = takeIdle(this, name);
    if (socket !== undefined) {
      if (typeof options.highWaterMark === 'number') socket._writableState.highWaterMark = options.highWaterMark;
      this.reuseSocket(socket, request);
      assign(this, request, socket);
      addTo(this.sockets, name, socket);
    } else if (countOf(this.sockets, name) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (error, fresh) => {
        if (error) request.onSocket(fresh, error);
        else assign(this, request, fresh);
      });
    } else {
      request[kQueued] = { options, context: getContext() };
      addTo(this.requests, name, request);
    }
  },

  createSocket(request, given, callback) {
    const options = connectionOptions(this, request, given);
    const name = this.getName(options);
    Object.assign(options, { _agentKey: name, encoding: null });
    if (request.timeout) options.timeout = request.timeout;
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    const settle = firstOutcome((error, socket) => {
      if (error) return callback(error);
      adopt(this, socket, name, options);
      callback(null, socket);
    });
    const socket = this.createConnection(options, settle);
    if (socket) settle(null, socket);
  },

  removeSocket(socket, options) {
    const name = this.getName(options);
    removeFrom(this.sockets, name, socket);
    if (!socket.writable) removeFrom(this.freeSockets, name, socket);
    connectForQueue(this, name, options);
  },

  /** Returns false if the server will close the socket too soon for it to be worth keeping. */
  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    const allowed = hint ? hint[1] * 1000 - this.agentKeepAliveTimeoutBuffer : Infinity;
    const own = this.options.timeout || 0;
    const timeout = allowed > 0 ? Math.min(own, allowed) : own;
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return allowed > 0;
  },

  reuseSocket(socket, request) {
    socket.removeListener('error', discardIdle);
    request.reusedSocket = true;
    socket.ref();
  },

  destroy() {
    for (const socket of allSockets(this)) socket.destroy();
  },
});

const GLOBAL_AGENT_OPTIONS = { keepAlive: true, scheduling: 'lifo', timeout: 5000 };

Object.assign(exports, { Agent, firstOutcome, GLOBAL_AGENT_OPTIONS, refuseProxy });
exports.globalAgent = new Agent(GLOBAL_AGENT_OPTIONS);
