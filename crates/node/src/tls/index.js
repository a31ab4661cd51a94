// node:tls

const { hasOption, optionValues } = require('node/process/options');
const { DEFAULT_CIPHERS, SUITES } = require('node/tls/algorithms');
const { convertALPNProtocols } = require('node/tls/alpn');
const { connect } = require('node/tls/client');
const { SecureContext } = require('node/tls/context');
const { Server } = require('node/tls/server');
const { TLSSocket } = require('node/tls/socket');

const roots = () => require('node/tls/roots');

module.exports = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: optionValues('--tls-cipher-list').at(-1) ?? DEFAULT_CIPHERS,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: hasOption('--tls-min-v1.3') ? 'TLSv1.3' : 'TLSv1.2',
  DEFAULT_MAX_VERSION: hasOption('--tls-max-v1.2') ? 'TLSv1.2' : 'TLSv1.3',
  getCiphers: () => Array.from(SUITES.values(), ({ name }) => name.toLowerCase()).sort(),
  // The TLS library is built with none.
  getCertificateCompressionAlgorithms: () => [],
  get rootCertificates() {
    return roots().getCACertificates('bundled');
  },
  getCACertificates: (type) => roots().getCACertificates(type),
  setDefaultCACertificates: (certs) => roots().setDefaultCACertificates(certs),
  convertALPNProtocols,
  checkServerIdentity: (hostname, cert) => require('runtime/socket/identity').checkServerIdentity(hostname, cert),
  createSecureContext: (options) => new SecureContext(options),
  SecureContext,
  TLSSocket,
  Server,
  createServer: (options, onSecureConnection) => new Server(options, onSecureConnection),
  connect,
};
