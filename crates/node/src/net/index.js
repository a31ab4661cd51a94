// node:net

const { notImplemented } = require('runtime/errors');
const { ipVersion } = require('runtime/socket/address');
const { validateBoolean } = require('runtime/validate');
const { attemptTimeoutOf, defaults, normalizeArguments } = require('node/net/arguments');
const { Server } = require('node/net/server');
const { Socket } = require('node/net/socket');

function connect(...args) {
  const [options, onConnect] = normalizeArguments(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, onConnect);
}

function BoundSocket() {
  throw notImplemented('net.BoundSocket');
}

const isIP = (text) => ipVersion(`${text}`);

module.exports = {
  _normalizeArgs: normalizeArguments,
  get BlockList() {
    return require('node/net/blocklist').BlockList;
  },
  get SocketAddress() {
    return require('node/net/address').SocketAddress;
  },
  BoundSocket,
  connect,
  createConnection: connect,
  createServer: (options, onConnection) => new Server(options, onConnection),
  isIP,
  isIPv4: (text) => isIP(text) === 4,
  isIPv6: (text) => isIP(text) === 6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily: () => defaults.autoSelectFamily,
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    defaults.attemptTimeout = attemptTimeoutOf(value, 'value');
  },
};
