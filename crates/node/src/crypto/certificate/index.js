// X509Certificate.

const { defineInterface } = require('runtime/interface');
const { attributeName, describeCertificate, showAltName } = require('runtime/socket/certificate');
const { validateString } = require('runtime/validate');
const { coversEmail, coversHost, namesToTry, readRules } = require('node/crypto/certificate/names');
const { coded, errors, newBuffer, opensslError, toBuffer, toChunk } = require('node/crypto/common');
const { contentsOf, isKeyObject, publicKeyObject } = require('node/crypto/keys/object');
const pem = require('node/crypto/keys/pem');
const { canonicalAddress, ipVersion } = native('socket');
const { certificateFields } = native('tls');
const keys = native('keys');

/** Getters, each with the member of the legacy object that it repeats. */
const LEGACY_MEMBERS = {
  subjectAltName: 'subjectaltname',
  validFrom: 'valid_from',
  validTo: 'valid_to',
  fingerprint: 'fingerprint',
  fingerprint256: 'fingerprint256',
  fingerprint512: 'fingerprint512',
  keyUsage: 'ext_key_usage',
  serialNumber: 'serialNumber',
  ca: 'ca',
};
const INSPECTED = `subject subjectAltName issuer infoAccess validFrom validTo validFromDate validToDate fingerprint
  fingerprint256 fingerprint512 keyUsage serialNumber signatureAlgorithm signatureAlgorithmOid`;

/** Only a certificate from a TLS peer knows its issuer's. */
const issuers = new WeakMap();

const invalidName = () => coded('ERR_INVALID_ARG_VALUE', 'Invalid name', TypeError);

function checkName(name, argumentName) {
  validateString(name, argumentName);
  if (name.includes('\0')) throw invalidName();
}

/** As in RFC 2253, and control characters too, so that no value can pass for a second line. */
const escapeValue = (value) =>
  value
    .replace(/[,+"\\<>;]|^[# ]| $/g, '\\$&')
    .replace(
      /(?=\p{ASCII})\p{Cc}/gu,
      (control) => `\\${control.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`,
    );

function readFields(der) {
  try {
    return certificateFields(der);
  } catch {
    throw opensslError('ERR_OSSL_PEM_NO_START_LINE', 'error:0480006C:PEM routines::no start line');
  }
}

function handleOf(key, type) {
  if (!isKeyObject(key)) throw errors().invalidArgType('pkey', 'KeyObject', key);
  if (key.type !== type) throw errors().invalidArgValue('pkey', key);
  return contentsOf(key, type);
}

class X509Certificate {
  #der;
  /** Arrays of a section, a key and a value. */
  #fields;
  #legacy;

  constructor(input) {
    const bytes = toBuffer(toChunk(input, undefined, 'buffer'));
    const block = pem.findBlocks(bytes.toString('latin1')).find(({ label }) => label === 'CERTIFICATE');
    this.#der = new Uint8Array(block === undefined ? bytes : pem.decode(block));
    this.#fields = readFields(this.#der);
    this.#legacy = describeCertificate(this.#der.buffer);
  }

  static {
    for (const [name, member] of Object.entries(LEGACY_MEMBERS)) {
      function get() {
        return this.#legacy[member];
      }
      Object.defineProperty(X509Certificate.prototype, name, { get, configurable: true });
    }
  }

  #values(section, key) {
    return this.#fields.filter((field) => field[0] === section && field[1] === key).map((field) => field[2]);
  }

  #distinguishedName(section) {
    const attributes = this.#fields.filter((field) => field[0] === section);
    return attributes.map(([, oid, value]) => `${attributeName(oid)}=${escapeValue(value)}`).join('\n') || undefined;
  }

  get subject() {
    return this.#distinguishedName('subject');
  }

  get issuer() {
    return this.#distinguishedName('issuer');
  }

  /** Only a certificate that came from a TLS connection has one. */
  get issuerCertificate() {
    return issuers.get(this);
  }

  get infoAccess() {
    const points = Object.entries(this.#legacy.infoAccess ?? {});
    const lines = points.flatMap(([kind, locations]) => locations.map((location) => showAltName(['', kind, location])));
    return lines.join('\n') || undefined;
  }

  get validFromDate() {
    return new Date(1000 * this.#values('plain', 'notBefore')[0]);
  }

  get validToDate() {
    return new Date(1000 * this.#values('plain', 'notAfter')[0]);
  }

  get signatureAlgorithm() {
    return keys.certificateAlgorithm(this.#der)[1];
  }

  get signatureAlgorithmOid() {
    return keys.certificateAlgorithm(this.#der)[0];
  }

  get raw() {
    return newBuffer(this.#der);
  }

  get publicKey() {
    return publicKeyObject(keys.fromDer('certificate', this.#der));
  }

  toString() {
    return pem.encode('CERTIFICATE', this.raw);
  }

  toJSON() {
    return this.toString();
  }

  toLegacyObject() {
    return describeCertificate(this.#der.slice().buffer, newBuffer);
  }

  checkHost(host, options) {
    checkName(host, 'name');
    const rules = readRules(options);
    const names = namesToTry(this.#values('altName', 'DNS'), [this.#legacy.subject.CN ?? []].flat(), rules);
    return names.find((name) => coversHost(name, host, rules));
  }

  checkEmail(address, options) {
    checkName(address, 'email');
    const inSubject = [this.#legacy.subject.emailAddress ?? []].flat();
    const names = namesToTry(this.#values('altName', 'email'), inSubject, readRules(options));
    return names.some((name) => coversEmail(name, address)) ? address : undefined;
  }

  checkIP(address) {
    checkName(address, 'ip');
    if (ipVersion(address) === 0) throw invalidName();
    const listed = this.#values('altName', 'IP Address').map((name) => canonicalAddress(name));
    return listed.includes(canonicalAddress(address)) ? address : undefined;
  }

  checkIssued(issuer) {
    if (!(#der in Object(issuer))) throw errors().invalidArgType('otherCert', 'X509Certificate', issuer);
    return keys.mayBeIssuedBy(this.#der, issuer.#der);
  }

  checkPrivateKey(key) {
    return keys.areEqual(handleOf(key, 'private'), keys.fromDer('certificate', this.#der));
  }

  verify(key) {
    return keys.isSignedBy(this.#der, handleOf(key, 'public'));
  }
}

defineInterface(X509Certificate, (certificate) =>
  Object.fromEntries(INSPECTED.split(/\s+/).map((name) => [name, certificate[name]])),
);

/** The first certificate of `path`, a list of ArrayBuffers in which each is followed by its issuer's. */
function linkCertificates(path) {
  const certificates = path.map((der) => new X509Certificate(new Uint8Array(der)));
  for (const [index, certificate] of certificates.entries()) issuers.set(certificate, certificates[index + 1]);
  return certificates[0];
}

module.exports = { linkCertificates, X509Certificate };
