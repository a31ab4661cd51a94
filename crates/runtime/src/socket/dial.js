// Opens a connection by host name, for code that works on a bare handle.

const { addressError } = require('runtime/errors/system');
const { StreamHandle } = require('runtime/socket');
const { ipVersion, lookupHost } = require('runtime/socket/address');

/** How long an address is given while others are waiting to be tried. */
const ATTEMPT_MS = 500;

/**
 * Tries each address of `host` in turn, then calls `callback(error)` or `callback(null, handle)`. The handle has
 * TCP_NODELAY set and is not reading. With `secure` it speaks TLS to a server whose chain, dates and name have been
 * verified, and `handle.tls.alpnProtocol` is the one chosen from the strings in `protocols`.
 * Returns a function that abandons the attempt, after which `callback` is not called.
 */
function dial({ host, port, secure = false, protocols = [] }, callback) {
  const { setTimer, clearTimer, queueMicrotask } = require('runtime/platform');
  const handle = new StreamHandle();
  let timer = null;
  let settled = false;

  function stopTimer() {
    if (timer !== null) clearTimer(timer);
    timer = null;
  }

  function giveUp() {
    stopTimer();
    handle.close();
  }

  function settle(error) {
    if (settled) return;
    settled = true;
    if (error) giveUp();
    callback(error, error ? null : handle);
  }

  function attempt(addresses, index) {
    stopTimer();
    handle.abandonAttempt();
    const next = index + 1 < addresses.length ? () => attempt(addresses, index + 1) : null;
    handle.onConnect = (errno) => {
      if (settled) return;
      if (errno !== 0) return next ? next() : settle(addressError(errno, 'connect', addresses[index], port));
      stopTimer();
      handle.setNoDelay(true);
      if (secure) require('runtime/socket/tls').secureClient(handle, host, protocols, settle);
      else settle(null);
    };
    const errno = handle.connect(addresses[index], port);
    if (errno !== 0) queueMicrotask(() => handle.onConnect(errno));
    else if (next) timer = setTimer(next, ATTEMPT_MS, { ref: false });
  }

  if (ipVersion(host) !== 0) attempt([host], 0);
  else {
    lookupHost(host, 0, 0, (error, addresses) => {
      if (error) settle(error);
      else if (!settled) attempt(addresses, 0);
    });
  }

  return function abandon() {
    if (!settled) giveUp();
    settled = true;
  };
}

module.exports = { dial };
