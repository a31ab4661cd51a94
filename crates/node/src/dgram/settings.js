// The methods of dgram.Socket that tune it: buffers, hop limits and multicast.

const { codedError, missingArgs, notImplemented } = require('runtime/errors');
const { errnoError } = require('runtime/errors/system');
const { ipVersion } = require('runtime/socket/address');
const { validateNumber, validateString } = require('runtime/validate');
const { kState } = require('node/dgram/state');

const EBADF = -9;

function check(errno, syscall) {
  if (errno !== 0) throw errnoError(errno, syscall);
}

function configure(socket, method, setting, value) {
  check(socket[kState].running().configure(setting, value), method);
}

function bufferSizeError(errno, direction) {
  const details = { errno, syscall: `uv_${direction}_buffer_size` };
  return require('node/util/errors').systemError('ERR_SOCKET_BUFFER_SIZE', 'Could not get or set buffer size', details);
}

function getBufferSize(socket, direction) {
  const sizes = socket[kState].running().bufferSizes();
  if (sizes === undefined) throw bufferSizeError(EBADF, direction);
  return sizes[direction === 'recv' ? 0 : 1];
}

function setBufferSize(socket, direction, size) {
  if (size >>> 0 !== size) {
    throw codedError(TypeError, 'ERR_SOCKET_BAD_BUFFER_SIZE', 'Buffer size must be a positive integer');
  }
  const errno = socket[kState].running().configure(direction === 'recv' ? 'receiveBuffer' : 'sendBuffer', size);
  if (errno !== 0) throw bufferSizeError(errno, direction);
}

/** A membership needs a descriptor, so an unbound socket gets one on any port. */
function setMembership(socket, method, group, interfaceAddress, source) {
  const { handle, addresses } = socket[kState];
  if (handle.fd < 0) check(handle.bind(addresses.any, 0, { reuseAddr: true }), method);
  const where = interfaceAddress == null ? undefined : `${interfaceAddress}`;
  check(handle.setMembership(method.startsWith('add'), `${group}`, where, source), method);
}

function setGroup(socket, method, group, interfaceAddress) {
  socket[kState].running();
  if (!group) throw missingArgs('multicastAddress');
  setMembership(socket, method, group, interfaceAddress);
}

function setSourceGroup(socket, method, source, group, interfaceAddress) {
  socket[kState].running();
  validateString(source, 'sourceAddress');
  validateString(group, 'groupAddress');
  if (ipVersion(group) === 6) throw notImplemented('Source-specific multicast over IPv6');
  setMembership(socket, method, group, interfaceAddress, source);
}

module.exports = {
  setBroadcast(isOn) {
    configure(this, 'setBroadcast', 'broadcast', isOn ? 1 : 0);
  },

  setTTL(ttl) {
    validateNumber(ttl, 'ttl');
    configure(this, 'setTTL', 'hops', ttl);
    return ttl;
  },

  setMulticastTTL(ttl) {
    validateNumber(ttl, 'ttl');
    configure(this, 'setMulticastTTL', 'multicastHops', ttl);
    return ttl;
  },

  setMulticastLoopback(isOn) {
    configure(this, 'setMulticastLoopback', 'multicastLoopback', isOn ? 1 : 0);
    return isOn;
  },

  setMulticastInterface(address) {
    const handle = this[kState].running();
    validateString(address, 'interfaceAddress');
    check(handle.setMulticastInterface(address), 'setMulticastInterface');
  },

  addMembership(group, interfaceAddress) {
    setGroup(this, 'addMembership', group, interfaceAddress);
  },

  dropMembership(group, interfaceAddress) {
    setGroup(this, 'dropMembership', group, interfaceAddress);
  },

  addSourceSpecificMembership(source, group, interfaceAddress) {
    setSourceGroup(this, 'addSourceSpecificMembership', source, group, interfaceAddress);
  },

  dropSourceSpecificMembership(source, group, interfaceAddress) {
    setSourceGroup(this, 'dropSourceSpecificMembership', source, group, interfaceAddress);
  },

  getRecvBufferSize() {
    return getBufferSize(this, 'recv');
  },

  getSendBufferSize() {
    return getBufferSize(this, 'send');
  },

  setRecvBufferSize(size) {
    setBufferSize(this, 'recv', size);
  },

  setSendBufferSize(size) {
    setBufferSize(this, 'send', size);
  },

  getSendQueueSize() {
    return this[kState].running().queue.reduce((size, { bytes }) => size + bytes.byteLength, 0);
  },

  getSendQueueCount() {
    return this[kState].running().queue.length;
  },
};
