// TLS on a stream handle. Once the handshake is over the peer's certificate has yet to be judged, and no plaintext
// moves until `admitPeer` is called.

const { codedError } = require('runtime/errors');

const binding = native('tls');

// These follow the events of index.js.
const HELLO = 8;
const ESTABLISHED = 9;
const FAILURE = 10;
const TICKET = 11;

/** By IANA number, best first. node/tls/algorithms has their names. */
const DEFAULT_SUITES = [0x1302, 0x1303, 0x1301, 0xc02f, 0xc02b, 0xc030, 0xc02c, 0xcca9, 0xcca8];
/** In the tiers of OpenSSL 3.6. */
const DEFAULT_GROUPS = [[0x11ec], [0x1d, 0x17], [0x18]];

let defaultTrust = null;
let defaultContext = null;

/** The system's roots and those of NODE_EXTRA_CA_CERTS, read when the first peer is verified. */
function getDefaultTrust() {
  if (defaultTrust === null) {
    const [extra, problem] = binding.readExtraCertificates();
    if (problem) require('runtime/platform').emitWarning(problem);
    defaultTrust = binding.extendTrust(binding.systemTrust(), extra, false);
  }
  return defaultTrust;
}

function setDefaultTrust(trust) {
  defaultTrust = trust;
}

/** An error shaped like OpenSSL's, whose code is made from `reason`. */
function opensslError(reason, detail, prefix = 'SSL', library = 'SSL routines') {
  const error = new Error(`error:${library}::${reason}${detail ? ` (${detail})` : ''}`);
  return Object.assign(error, { library, reason, code: `ERR_${prefix}_${reason.toUpperCase().replaceAll(' ', '_')}` });
}

function disconnectedError() {
  const message = 'Client network socket disconnected before secure TLS connection was established';
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

/** Protocol names are strings with a byte for each character. A failure goes to the handle's `onError`. */
class TlsLayer {
  #stream;

  constructor(handle) {
    this.#stream = handle.native;
    this.handle = handle;
    handle.tls = this;
    /** (servername, protocols): a server must answer with `acceptHello`, now or later. */
    this.onHello = null;
    /** (): answer with `admitPeer`, or close the handle. */
    this.onEstablished = null;
    /** (): `tickets` has one more. */
    this.onTicket = null;
    /** (arrayBuffer): for a handle that has no descriptor. */
    this.onCiphertext = null;
  }

  dispatch(event, value) {
    if (event === HELLO) this.onHello(value[0], value[1]);
    else if (event === ESTABLISHED) this.onEstablished();
    else if (event === FAILURE) this.handle.onError(opensslError(value[0], value[1]));
    else if (event === TICKET) this.onTicket?.();
    else this.onCiphertext(value);
  }

  /** May be called before the handle is connected. To resume, pass the `tickets` of an earlier connection. */
  startClient(context, servername, protocols, tickets) {
    binding.startClient(this.#stream, context, servername, protocols, tickets);
  }

  startServer(context) {
    binding.startServer(this.#stream, context);
  }

  acceptHello(context, protocols, requestsCertificate, requiresCertificate) {
    binding.acceptHello(this.#stream, context, protocols, requestsCertificate, requiresCertificate);
  }

  admitPeer() {
    binding.admitPeer(this.#stream);
  }

  /** Makes ciphertext leave by `onCiphertext`. */
  detachFromDescriptor() {
    binding.detachFromDescriptor(this.#stream);
  }

  /** Ciphertext that came some other way than from the descriptor, or undefined for the end of it. */
  feed(bytes) {
    if (bytes === undefined) binding.feedEnd(this.#stream);
    else binding.feed(this.#stream, bytes);
  }

  /** The error in the peer's chain, dates or purpose, or null. The name is not checked. */
  chainError(trust = getDefaultTrust()) {
    const fault = binding.verifyPeer(this.#stream, trust);
    return fault === undefined ? null : Object.assign(new Error(fault[1]), { code: fault[0] });
  }

  /** Certificates are ArrayBuffers of DER. */
  get peerCertificate() {
    return binding.peerCertificate(this.#stream);
  }

  get ownCertificate() {
    return binding.ownCertificate(this.#stream);
  }

  /** The peer's certificate and each issuer in turn. */
  peerPath(trust = getDefaultTrust()) {
    return binding.peerPath(this.#stream, trust);
  }

  /** A client's, as an opaque object. */
  get tickets() {
    return binding.tickets(this.#stream);
  }

  /** The handshake's secrets as lines of an SSLKEYLOGFILE. They are there only until the peer is admitted. */
  takeKeyLog() {
    const secrets = binding.takeSecrets(this.#stream) ?? [];
    return secrets.map(([label, random, secret]) => `${label} ${random.toHex()} ${secret.toHex()}\n`);
  }

  /** False if none was chosen. */
  get alpnProtocol() {
    return binding.applicationProtocol(this.#stream) ?? false;
  }

  /** `{ suite, group, isResumed }` with IANA numbers, or undefined early in the handshake. */
  get agreement() {
    const parts = binding.agreement(this.#stream);
    return parts && { suite: parts[0], group: parts[1], isResumed: parts[2] };
  }

  exportKeyingMaterial(length, label, context) {
    const memory = binding.exportKeyingMaterial(this.#stream, length, label, context);
    if (memory === undefined) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Cannot export keying material');
    return memory;
  }
}

/** Secures a connected handle with the default roots, and calls back with an error or null. */
function secureClient(handle, host, protocols, callback) {
  defaultContext ??= binding.createContext(
    binding.createIdentities(),
    DEFAULT_SUITES,
    DEFAULT_GROUPS,
    false,
    undefined,
  );
  const layer = new TlsLayer(handle);
  handle.onError = callback;
  handle.onEnd = () => callback(disconnectedError());
  layer.onEstablished = () => {
    const { describeCertificate } = require('runtime/socket/certificate');
    const { checkServerIdentity } = require('runtime/socket/identity');
    const error = layer.chainError() ?? checkServerIdentity(host, describeCertificate(layer.peerCertificate));
    if (!error) layer.admitPeer();
    callback(error ?? null);
  };
  layer.startClient(defaultContext, host, protocols);
}

module.exports = {
  DEFAULT_GROUPS,
  DEFAULT_SUITES,
  disconnectedError,
  getDefaultTrust,
  opensslError,
  secureClient,
  setDefaultTrust,
  TlsLayer,
};
