// The roots that are trusted by default, as PEM text. gyre bundles none: 'bundled' are the system's.

const { codedError, invalidArgType, invalidArgValue } = require('runtime/errors');
const { getDefaultTrust, opensslError, setDefaultTrust } = require('runtime/socket/tls');
const { validateArray, validateString } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { encode: toPem } = require('node/crypto/keys/pem');
const { joinPem } = require('node/tls/context');

const { extendTrust, readExtraCertificates, systemTrust, trustedCertificates } = native('tls');

const SOURCES = {
  default: getDefaultTrust,
  system: systemTrust,
  bundled: systemTrust,
  extra: () => extendTrust(undefined, readExtraCertificates()[0], false),
};
const lists = new Map();

function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!Object.hasOwn(SOURCES, type)) throw invalidArgValue('type', type);
  if (!lists.has(type)) {
    const texts = trustedCertificates(SOURCES[type]()).map((der) => toPem('CERTIFICATE', Buffer.from(der)));
    lists.set(type, Object.freeze([...new Set(type === 'bundled' ? texts.map((text) => text.trimEnd()) : texts)]));
  }
  return lists.get(type);
}

function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const odd = certs.findIndex((cert) => typeof cert !== 'string' && !ArrayBuffer.isView(cert));
  if (odd !== -1) throw invalidArgType(`certs[${odd}]`, ['string', 'ArrayBufferView'], certs[odd]);
  const pem = joinPem(certs, 'certs');
  const trust = extendTrust(undefined, pem, false);
  const count = trustedCertificates(trust).length;
  if (count < `${pem}`.split('-----BEGIN CERTIFICATE-----').length - 1)
    throw opensslError('ASN1 lib', '', 'OSSL_PEM', 'PEM routines');
  if (certs.length > 0 && count === 0) {
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'No valid certificates found in the provided array');
  }
  setDefaultTrust(trust);
  lists.delete('default');
}

module.exports = { getCACertificates, setDefaultCACertificates };
