// The roots that are trusted by default, as PEM text. gyre bundles none: 'bundled' are the system's.

const { codedError, invalidArgValue } = require('runtime/errors');
const { getDefaultTrust, setDefaultTrust } = require('runtime/socket/tls');
const { validateArray, validateString } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { joinPem, pemOf } = require('node/tls/context');

const { extendTrust, readExtraCertificates, systemTrust, trustedCertificates } = native('tls');

const SOURCES = {
  default: getDefaultTrust,
  system: systemTrust,
  bundled: systemTrust,
  extra: () => extendTrust(undefined, readExtraCertificates()[0], false),
};
const lists = new Map();

function toPem(der) {
  const lines = Buffer.from(der)
    .toString('base64')
    .match(/.{1,64}/g);
  return `-----BEGIN CERTIFICATE-----\n${lines.join('\n')}\n-----END CERTIFICATE-----`;
}

function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!Object.hasOwn(SOURCES, type)) throw invalidArgValue('type', type);
  if (!lists.has(type)) {
    const texts = trustedCertificates(SOURCES[type]()).map((der) => toPem(der) + (type === 'bundled' ? '' : '\n'));
    lists.set(type, Object.freeze([...new Set(texts)]));
  }
  return lists.get(type);
}

function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const texts = certs.map((cert, i) => pemOf(cert, `certs[${i}]`));
  const trust = extendTrust(undefined, joinPem(texts, 'certs'), false);
  if (certs.length > 0 && trustedCertificates(trust).length === 0) {
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'No valid certificates found in the provided array');
  }
  setDefaultTrust(trust);
  lists.delete('default');
}

module.exports = { getCACertificates, setDefaultCACertificates };
