// tls.SecureContext: our certificates and keys, the authorities that we believe, and the algorithms on offer.

const { invalidArgType, notImplemented } = require('runtime/errors');
const { getDefaultTrust, opensslError } = require('runtime/socket/tls');
const { validateInt32, validateString } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { groupsOf, SUITES, suitesOf, versionsOf } = require('node/tls/algorithms');

const binding = native('tls');

const MISSING_OPTIONS = ['pfx', 'crl', 'sigalgs', 'ticketKeys', 'pskCallback', 'clientCertEngine', 'privateKeyEngine'];
/** The prefix of the code and the library that OpenSSL gives each failure to read a certificate or key. */
const FAILURE_SOURCES = {
  'no start line': ['OSSL_PEM', 'PEM routines'],
  'key values mismatch': ['OSSL_X509', 'x509 certificate routines'],
  unsupported: ['OSSL', 'DECODER routines'],
};

const listOf = (value) => (value ? [value].flat() : []);

function pemOf(value, name) {
  if (typeof value === 'string') return Buffer.from(value);
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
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

function decryptedKey(entry, sharedPassphrase) {
  const pem = pemOf(entry?.pem === undefined ? entry : entry.pem, 'options.key');
  const passphrase = (entry?.passphrase === undefined ? sharedPassphrase : entry.passphrase) ?? '';
  validateString(passphrase, 'options.passphrase');
  if (!pem.includes('ENCRYPTED')) return pem;
  const key = require('node/crypto').createPrivateKey({ key: pem, passphrase });
  return Buffer.from(key.export({ type: 'pkcs8', format: 'pem' }));
}

/** What `secureContext.context` is. Packages call `addCACert` on it to trust one more authority. */
class Credentials {
  #identities = binding.createIdentities();
  #suites;
  #groups;
  #prefersOwnOrder;
  #allowsPartialChain;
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
    for (const key of listOf(options.key)) {
      throwIfFailed(binding.addKey(this.#identities, decryptedKey(key, options.passphrase)));
    }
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

module.exports = { credentialsOf, joinPem, pemOf, SecureContext };
