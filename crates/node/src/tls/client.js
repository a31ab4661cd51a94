// tls.connect

const { invalidArgValue } = require('runtime/errors');
const { ipVersion } = require('runtime/socket/address');
const { disconnectedError } = require('runtime/socket/tls');
const { validateFunction, validateNumber } = require('runtime/validate');
const { normalizeArguments } = require('node/net/arguments');
const { kTls, TLSSocket } = require('node/tls/socket');

let hasWarnedOfNoChecks = false;

function rejectsByDefault() {
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  if (!hasWarnedOfNoChecks) {
    hasWarnedOfNoChecks = true;
    process.emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS " +
        'requests insecure by disabling certificate verification.',
    );
  }
  return false;
}

/** Reads `(options | path | port, host?, options?, callback?)`. */
function optionsOf(args) {
  const [target, onSecure] = normalizeArguments(args);
  const extra = [args[1], args[2]].find((arg) => typeof arg === 'object' && arg !== null);
  const { checkServerIdentity, DEFAULT_CIPHERS: ciphers } = require('node/tls');
  const options = {
    rejectUnauthorized: rejectsByDefault(),
    checkServerIdentity,
    ciphers,
    ...target,
    ...extra,
    isServer: false,
  };
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  if (options.minDHSize !== undefined) validateNumber(options.minDHSize, 'options.minDHSize', 1);
  if (options.servername && ipVersion(`${options.servername}`) !== 0) {
    const reason = 'Setting the TLS ServerName to an IP address is not permitted.';
    throw invalidArgValue('options.servername', options.servername, reason);
  }
  return [options, onSecure];
}

function judgeServer(socket, options) {
  const { layer, credentials } = socket[kTls];
  const host = options.servername || options.host || options.socket?._host || 'localhost';
  const error =
    layer.chainError(credentials.trust) ?? options.checkServerIdentity(host, socket.getPeerCertificate(true));
  socket.authorized = !error;
  if (error) socket.authorizationError = error.code || error.message;
  // Only an exact false turns the check off, so that a stray undefined or null cannot.
  if (error && options.rejectUnauthorized !== false) return void socket.destroy(error);
  layer.admitPeer();
  socket.secureConnecting = false;
  socket.emit('secureConnect');
}

function connect(...args) {
  const [options, onSecure] = optionsOf(args);
  // Through the module, where packages patch it to add their own authorities.
  options.secureContext ||= require('node/tls').createSecureContext(options);
  const socket = new TLSSocket(options.socket, options);
  socket[kTls].judge = () => judgeServer(socket, options);
  if (onSecure) socket.once('secureConnect', onSecure);
  socket.prependListener('end', () => {
    if (socket._secureEstablished) return;
    const { path, host, port, localAddress } = options;
    socket._hadError = true;
    socket.destroy(Object.assign(disconnectedError(), { path, host, port, localAddress }));
  });
  if (options.servername) socket.setServername(options.servername);
  socket._start();
  if (options.socket) return socket;
  if (options.timeout) socket.setTimeout(options.timeout);
  if (options.noDelay) socket.setNoDelay();
  if (options.keepAlive) socket.setKeepAlive(true, options.keepAliveInitialDelay);
  return socket.connect(options);
}

module.exports = { connect };
