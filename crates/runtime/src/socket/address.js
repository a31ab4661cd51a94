// IP addresses as text, and the system's resolver.

const { ipVersion, lookupAddresses, lookupNames } = native('socket');

/** `failure` is negative: an errno, or the number that libuv gives an EAI_ code. */
function lookupError(failure, syscall, hostname) {
  const { errnoName } = require('runtime/errors/system');
  const name = errnoName(failure);
  const code = name === 'EAI_NONAME' || name === 'EAI_NODATA' ? 'ENOTFOUND' : name;
  return Object.assign(new Error(`${syscall} ${code} ${hostname}`), { errno: failure, code, syscall, hostname });
}

/** Calls `callback(error)` or `callback(null, addresses)`. `family` is 0, 4 or 6; `hints` are AI_ flags. */
function lookupHost(hostname, family, hints, callback) {
  lookupAddresses(hostname, family, hints, (error, outcome) => {
    if (error) callback(error);
    else if (typeof outcome === 'number') callback(lookupError(outcome, 'getaddrinfo', hostname));
    else callback(null, outcome);
  });
}

/** Calls `callback(error)` or `callback(null, hostname, service)`. */
function lookupEndpoint(address, port, callback) {
  lookupNames(address, port, (error, outcome) => {
    if (error) callback(error);
    else if (typeof outcome === 'number') callback(lookupError(outcome, 'getnameinfo', address));
    else callback(null, outcome[0], outcome[1]);
  });
}

module.exports = { ipVersion, lookupEndpoint, lookupHost };
