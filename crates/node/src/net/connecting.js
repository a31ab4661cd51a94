// `socket.connect`: find the addresses, try them in turn (RFC 8305, section 5), and announce the outcome.

const { codedError, invalidArgType, missingArgs } = require('runtime/errors');
const { addressError } = require('runtime/errors/system');
const { StreamHandle } = require('runtime/socket');
const { ipVersion } = require('runtime/socket/address');
const { validateBoolean, validateFunction, validateNumber, validateString } = require('runtime/validate');
const {
  attemptTimeoutOf,
  defaults,
  invalidAddress,
  normalizeArguments,
  portOf,
  validateHost,
} = require('node/net/arguments');
const { applyOptions, attachHandle, kLink, noteActivity } = require('node/net/link');
const { clearTimeout, setTimeout } = require('node/timers');

const ETIMEDOUT = -110;
const AI_ADDRCONFIG = 32;

const clientSockets = require('node/diagnostics_channel').channel('net.client.socket');

function connectSocket(socket, args) {
  // Packages that wrap `connect` pass on the result of `net._normalizeArgs`.
  const [options, onConnect] = Array.isArray(args[0]) ? args[0] : normalizeArguments(args);
  clientSockets.publish({ socket });
  if (options.port === undefined && options.path == null) throw missingArgs(['options', 'port', 'path']);
  if (options.path) validateString(options.path, 'options.path');
  const route = options.path ? null : routeOf(options);

  if (socket.destroyed && options.signal?.aborted) return;
  const link = socket[kLink];
  if (socket.destroyed || !socket._handle) {
    socket._undestroy();
    attachHandle(socket, new StreamHandle());
  }
  link.localEndpoint = link.peerEndpoint = undefined;
  link.isUnix = route === null;
  if (onConnect) socket.once('connect', onConnect);
  noteActivity(socket);
  socket.connecting = true;
  if (route === null) connectPath(socket, options.path);
  else new Connector(socket, route).start();
}

function routeOf(options) {
  const { localAddress, localPort, port = 0, autoSelectFamily, autoSelectFamilyAttemptTimeout: timeout } = options;
  const host = options.host || 'localhost';
  validateHost(host, 'options.host');
  if (localAddress && ipVersion(`${localAddress}`) === 0) throw invalidAddress(localAddress);
  if (localPort) validateNumber(localPort, 'options.localPort');
  if (typeof port !== 'number' && typeof port !== 'string') {
    throw invalidArgType('options.port', ['number', 'string'], port);
  }
  if (autoSelectFamily != null) validateBoolean(autoSelectFamily, 'options.autoSelectFamily');
  if (options.lookup != null && ipVersion(host) === 0) validateFunction(options.lookup, 'options.lookup');
  const family = { IPv4: 4, IPv6: 6 }[options.family] ?? options.family;
  const isFamilyOpen = family !== 4 && family !== 6;
  return {
    host,
    port: portOf(port),
    localAddress,
    localPort,
    family,
    hints: options.hints || (isFamilyOpen ? AI_ADDRCONFIG : 0),
    lookup: options.lookup,
    triesAll: isFamilyOpen && !localAddress && (autoSelectFamily ?? defaults.autoSelectFamily),
    attemptTimeout:
      timeout == null ? defaults.attemptTimeout : attemptTimeoutOf(timeout, 'options.autoSelectFamilyAttemptTimeout'),
  };
}

function announceConnection(socket) {
  socket.connecting = false;
  socket[kLink].localEndpoint = undefined;
  noteActivity(socket);
  applyOptions(socket[kLink], socket._handle);
  socket.emit('connect');
  socket.emit('ready');
  if (!socket.isPaused()) socket.read(0);
}

function connectPath(socket, path) {
  const handle = socket._handle;
  handle.onConnect = (errno) => {
    if (socket._handle !== handle) return;
    if (errno === 0) announceConnection(socket);
    else socket.destroy(addressError(errno, 'connect', path));
  };
  const errno = handle.connectPath(path);
  if (errno !== 0) handle.onConnect(errno);
}

const isUsable = (entry) =>
  typeof entry?.address === 'string' && ipVersion(entry.address) !== 0 && (entry.family === 4 || entry.family === 6);

/** Without repeats, and alternating between the families, starting with that of the first. */
function interleave(entries) {
  const distinct = [...new Map(entries.map((entry) => [entry.address, entry])).values()];
  const leading = distinct.filter((entry) => entry.family === distinct[0].family);
  const other = distinct.filter((entry) => entry.family !== distinct[0].family);
  return distinct.flatMap((_, i) => [leading[i], other[i]]).filter(Boolean);
}

class Connector {
  constructor(socket, route) {
    this.socket = socket;
    this.handle = socket._handle;
    this.route = route;
    this.remaining = [];
    this.errors = [];
    this.timer = null;
  }

  get isWanted() {
    return this.socket.connecting && this.socket._handle === this.handle;
  }

  start() {
    const { host, family, hints, triesAll, lookup } = this.route;
    const version = ipVersion(host);
    if (version !== 0) return process.nextTick(() => this.tryAll([{ address: host, family: version }]));
    this.socket._host = host;
    const options = triesAll ? { family, hints, all: true } : { family, hints };
    (lookup ?? require('node/dns').lookup)(host, options, (error, found, foundFamily) => {
      this.afterLookup(error, triesAll && !error ? found : [{ address: found, family: foundFamily }]);
    });
  }

  afterLookup(error, entries) {
    const { socket, route } = this;
    const list = Array.isArray(entries) ? entries : [];
    for (const entry of list) {
      if (route.triesAll && !this.isWanted) return;
      socket.emit('lookup', error, entry?.address, entry?.family, route.host);
    }
    if (!this.isWanted) return;
    const usable = list.filter(isUsable);
    if (!error && usable.length > 0) return this.tryAll(interleave(usable));
    // A lookup may call back before the program has had the chance to listen for errors.
    process.nextTick(() => socket.destroy(error || this.badAnswer(list[0])));
  }

  badAnswer(entry) {
    if (typeof entry?.address !== 'string' || ipVersion(entry.address) === 0) return invalidAddress(entry?.address);
    const { host, port } = this.route;
    const message = `Invalid address family: ${entry.family} ${host}:${port}`;
    return Object.assign(codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message), { host, port });
  }

  tryAll(entries) {
    if (!this.isWanted) return;
    this.remaining = entries;
    if (entries.length > 1) this.socket.autoSelectFamilyAttemptedAddresses = [];
    this.tryNext();
  }

  tryNext() {
    const { socket, handle, route } = this;
    const { address, family } = this.remaining.shift();
    const obstacle = this.bindLocally(family) ?? this.checkBlockList(address, family);
    if (obstacle) return this.fail(obstacle);
    socket.emit('connectionAttempt', address, route.port, family);
    if (!this.isWanted) return;
    socket.autoSelectFamilyAttemptedAddresses?.push(`${address}:${route.port}`);
    handle.onConnect = (errno) => this.afterAttempt(errno, address, family);
    const errno = handle.connect(address, route.port);
    if (errno !== 0) return this.afterAttempt(errno, address, family);
    if (this.remaining.length === 0) return;
    this.timer = setTimeout(() => {
      socket.emit('connectionAttemptTimeout', address, route.port, family);
      this.fail(addressError(ETIMEDOUT, 'connect', address, route.port));
    }, route.attemptTimeout);
  }

  bindLocally(family) {
    const { localAddress, localPort } = this.route;
    if (!localAddress && !localPort) return undefined;
    const address = localAddress ? `${localAddress}` : { 4: '0.0.0.0', 6: '::' }[family];
    const errno = this.handle.bind(address, localPort & 0xffff);
    return errno === 0 ? undefined : addressError(errno, 'bind', address, localPort);
  }

  checkBlockList(address, family) {
    if (!this.socket[kLink].blockList?.check(address, `ipv${family}`)) return undefined;
    return require('node/util/errors').blockedAddress(address);
  }

  afterAttempt(errno, address, family) {
    if (this.timer !== null) clearTimeout(this.timer);
    if (!this.isWanted) return;
    if (errno === 0) return announceConnection(this.socket);
    const { port, localAddress, localPort } = this.route;
    const error = addressError(errno, 'connect', address, port);
    if (localAddress && localPort) {
      error.message += ` - Local (${localAddress}:${localPort})`;
      Object.assign(error, { localAddress, localPort });
    }
    this.socket.emit('connectionAttemptFailed', address, port, family, error);
    this.fail(error);
  }

  fail(error) {
    if (!this.isWanted) return;
    this.errors.push(error);
    if (this.remaining.length > 0) {
      this.handle.abandonAttempt();
      return this.tryNext();
    }
    const { errors } = this;
    this.socket.destroy(
      errors.length > 1 ? Object.assign(new AggregateError(errors), { code: errors[0].code }) : error,
    );
  }
}

module.exports = { connectSocket };
