// tls.SecureContext: our certificates and keys, the authorities that we believe, and the algorithms on offer.

const { codedError, invalidArgType, invalidArgValue, notImplemented } = require('runtime/errors');
const { getDefaultTrust, opensslError } = require('runtime/socket/tls');
const { validateBuffer, validateInt32, validateString } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { asBuffer } = require('node/buffer/create');
const { groupsOf, SUITES, suitesOf, versionsOf } = require('node/tls/algorithms');

const binding = native('tls');

const MISSING_OPTIONS = ['sigalgs', 'pskCallback'];
const ENGINE_OPTIONS = ['clientCertEngine', 'privateKeyEngine', 'privateKeyIdentifier'];
const TICKET_KEYS_SIZE = 48;
/** The prefix of the code and the library that OpenSSL gives each failure to read a certificate or key. */
const FAILURE_SOURCES = {
  'no start line': ['OSSL_PEM', 'PEM routines'],
  'key values mismatch': ['OSSL_X509', 'x509 certificate routines'],
  unsupported: ['OSSL', 'DECODER routines'],
};

const listOf = (value) => (value ? [value].flat() : []);

function pemOf(value, name) {
  if (typeof value === 'string') return Buffer.from(value);
  if (ArrayBuffer.isView(value)) return asBuffer(value);
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

/** Several PEM texts as one, each without the byte order mark that would spoil its first line. */
function joinPem(values, name) {
  const texts = values.map((value) => `${pemOf(value, name)}`.replace(/^\ufeff/, ''));
  return Buffer.from(texts.join('\n'));
}

function throwIfFailed(failure) {
  if (failure !== undefined) throw opensslError(failure[0], failure[1], ...FAILURE_SOURCES[failure[0]]);
}

/** Only in a list may a key be `{ pem, passphrase }`. */
const keysOf = (key) => (Array.isArray(key) ? key : listOf(key && pemOf(key, 'options.key')));

function decryptedKey(entry, sharedPassphrase) {
  const pem = pemOf(entry?.pem === undefined ? entry : entry.pem, 'options.key');
  const passphrase = (entry?.passphrase === undefined ? sharedPassphrase : entry.passphrase) ?? '';
  validateString(passphrase, 'options.passphrase');
  if (!pem.includes('ENCRYPTED')) return pem;
  const key = require('node/crypto').createPrivateKey({ key: pem, passphrase });
  return Buffer.from(key.export({ type: 'pkcs8', format: 'pem' }));
}

/** There is no OpenSSL to load an engine into. */
function refuseEngines(options) {
  for (const name of ENGINE_OPTIONS) if (options[name] != null) validateString(options[name], `options.${name}`);
  if (options.privateKeyIdentifier != null && options.privateKeyEngine == null)
    throw invalidArgValue('options.privateKeyEngine', options.privateKeyEngine);
  if (options.clientCertEngine != null || options.privateKeyIdentifier != null) {
    throw codedError(Error, 'ERR_CRYPTO_CUSTOM_ENGINE_NOT_SUPPORTED', 'Custom engines not supported by this OpenSSL');
  }
}

/** What `secureContext.context` is. Packages call `addCACert` on it to trust one more authority. */
class Credentials {
  #identities = binding.createIdentities();
  #suites;
  #groups;
  #prefersOwnOrder;
  #allowsPartialChain;
  #ticketKeys;
  #native = null;

  constructor(options) {
    const defaults = require('node/tls');
    const versions = versionsOf(options, defaults);
    const { ciphers, ecdhCurve = defaults.DEFAULT_ECDH_CURVE, sessionTimeout, sessionIdContext } = options;
    if (ciphers != null) validateString(ciphers, 'options.ciphers');
    validateString(ecdhCurve, 'options.ecdhCurve');
    if (sessionTimeout != null) validateInt32(sessionTimeout, 'options.sessionTimeout', 0);
    if (sessionIdContext != null) validateString(sessionIdContext, 'options.sessionIdContext');
    const missing = MISSING_OPTIONS.find((name) => options[name]);
    if (missing) throw notImplemented(`The TLS option ${missing}`);
    refuseEngines(options);
    if (options.ticketKeys != null) this.setTicketKeys(options.ticketKeys, 'options.ticketKeys');

    const suites = suitesOf(ciphers || defaults.DEFAULT_CIPHERS);
    this.#suites = suites.filter((number) => versions.includes(SUITES.get(number).version));
    this.#groups = groupsOf(ecdhCurve);
    this.#prefersOwnOrder = Boolean(options.honorCipherOrder);
    this.#allowsPartialChain = Boolean(options.allowPartialTrustChain);
    /** Undefined for the default roots. */
    this.trust = undefined;
    if (options.ca) this.#extendTrust(undefined, listOf(options.ca));
    else if (this.#allowsPartialChain) this.#extendTrust(getDefaultTrust(), []);
    for (const chain of listOf(options.cert)) {
      throwIfFailed(binding.addChain(this.#identities, pemOf(chain, 'options.cert')));
    }
    for (const key of keysOf(options.key)) {
      throwIfFailed(binding.addKey(this.#identities, decryptedKey(key, options.passphrase)));
    }
    for (const file of listOf(options.pfx)) this.#addPfx(require('node/tls/pfx').readPfx(file, options.passphrase));
    for (const list of listOf(options.crl)) this.#addRevocations(pemOf(list, 'options.crl'));
  }

  /** As in Node, the file's other certificates are both sent and trusted. */
  #addPfx({ key, certificate, issuers }) {
    throwIfFailed(binding.addChain(this.#identities, joinPem([certificate, ...issuers], 'options.pfx')));
    throwIfFailed(binding.addKey(this.#identities, Buffer.from(key)));
    if (issuers.length > 0) this.#extendTrust(this.trust ?? getDefaultTrust(), issuers);
  }

  #addRevocations(pem) {
    const trust = binding.addRevocations(this.trust ?? getDefaultTrust(), pem);
    if (trust === undefined) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Failed to parse CRL');
    this.trust = trust;
  }

  /** The keys in use until now are private to rustls, so the first call replaces them. */
  getTicketKeys() {
    if (this.#ticketKeys === undefined) this.setTicketKeys(require('node/crypto').randomBytes(TICKET_KEYS_SIZE));
    return Buffer.from(this.#ticketKeys);
  }

  setTicketKeys(keys, name = 'buffer') {
    validateBuffer(keys, name);
    if (keys.byteLength !== TICKET_KEYS_SIZE)
      throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Session ticket keys must be a 48-byte buffer');
    this.#ticketKeys = Buffer.from(pemOf(keys, name));
    this.#native = null;
  }

  #extendTrust(base, certificates) {
    this.trust = binding.extendTrust(base, joinPem(certificates, 'options.ca'), this.#allowsPartialChain);
    this.#native = null;
  }

  addCACert(certificate) {
    this.#extendTrust(this.trust ?? getDefaultTrust(), [certificate]);
  }

  get native() {
    this.#native ??= binding.createContext(
      this.#identities,
      this.#suites,
      this.#groups,
      this.#prefersOwnOrder,
      this.trust,
      this.#ticketKeys,
    );
    return this.#native;
  }
}

function SecureContext(options) {
  if (!(this instanceof SecureContext)) return new SecureContext(options);
  this.context = new Credentials(options ?? {});
}

/** Those of a SecureContext or its `context`, or undefined. */
const credentialsOf = (value) => [value?.context, value].find((candidate) => candidate instanceof Credentials);

module.exports = { credentialsOf, joinPem, SecureContext };
