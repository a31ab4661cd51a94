// One question put to the name servers in turn: over UDP, and again over TCP if the answer was cut short.
// Each attempt has its own socket, so a forged answer must guess the port as well as the identifier.

const { readArea, StreamHandle } = require('runtime/socket');
const { ipVersion } = require('runtime/socket/address');
const { Buffer } = require('node/buffer');
const { clearTimeout, setImmediate, setTimeout } = require('node/timers');

const { decodeReply, encodeQuery } = native('dns');

const TRUNCATED = 0x02;
const LENGTH_BYTES = 2;
/** By response code (RFC 1035, section 4.1.1). */
const FAILURES = [undefined, 'EFORMERR', 'ESERVFAIL', 'ENOTFOUND', 'ENOTIMP', 'EREFUSED'];
/** Another server may do better. */
const SERVER_FAULTS = ['ESERVFAIL', 'ENOTIMP', 'EREFUSED'];

class Exchange {
  #settings;
  #callback;
  #query;
  #attempts = 0;
  #handle = null;
  #timer;

  /** Calls `callback(code)` or `callback(undefined, records)`, never before returning. */
  constructor(settings, name, type, callback) {
    this.#settings = settings;
    this.#callback = callback;
    const query = encodeQuery(name, type);
    if (query === undefined) this.#finish('EBADNAME');
    else {
      this.#query = query;
      this.#retry('ENOSERVER');
    }
  }

  cancel() {
    this.#finish('ECANCELLED');
  }

  #dropAttempt() {
    clearTimeout(this.#timer);
    this.#handle?.close();
    this.#handle = null;
  }

  #finish(failure, records) {
    this.#dropAttempt();
    if (this.#callback !== null) setImmediate(this.#callback, failure, records);
    this.#callback = null;
  }

  /** `failure` is the outcome if no attempt is left. */
  #retry(failure) {
    const { servers, tries, localAddresses } = this.#settings;
    if (this.#attempts >= servers.length * tries) return this.#finish(failure);
    const server = servers[this.#attempts++ % servers.length];
    const handle = this.#startAttempt();
    handle.onData = (count) => this.#receive(Buffer.from(readArea.subarray(0, count)), server);
    this.#check(handle.connectDatagram(server.address, server.port, localAddresses[ipVersion(server.address)]));
    if (this.#handle === handle) this.#check(handle.write(this.#query) || handle.readStart());
  }

  #check(status) {
    if (status < 0) this.#retry('ECONNREFUSED');
  }

  /** The time allowed doubles with each round of the servers. */
  #startAttempt() {
    const { servers, timeout, maxTimeout } = this.#settings;
    const round = Math.floor((this.#attempts - 1) / servers.length);
    this.#dropAttempt();
    this.#timer = setTimeout(() => this.#retry('ETIMEOUT'), Math.min(timeout * 2 ** round, maxTimeout, 2 ** 31 - 1));
    this.#handle = new StreamHandle();
    this.#handle.onError = this.#handle.onEnd = () => this.#retry('ECONNREFUSED');
    return this.#handle;
  }

  #askOverTcp({ address, port }) {
    const handle = this.#startAttempt();
    let received = Buffer.alloc(0);
    handle.onData = (count) => {
      received = Buffer.concat([received, readArea.subarray(0, count)]);
      const end = received.length < LENGTH_BYTES ? Infinity : LENGTH_BYTES + received.readUInt16BE();
      if (received.length >= end) this.#receive(received.subarray(LENGTH_BYTES, end), null);
    };
    handle.onConnect = (errno) => {
      if (this.#handle !== handle) return;
      const frame = Buffer.concat([Buffer.alloc(LENGTH_BYTES), this.#query]);
      frame.writeUInt16BE(this.#query.length);
      this.#check(errno || handle.write(frame) || handle.readStart());
    };
    this.#check(handle.connect(address, port));
  }

  /** `udpServer` is null over TCP. */
  #receive(reply, udpServer) {
    if (reply[0] !== this.#query[0] || reply[1] !== this.#query[1]) return;
    if (udpServer !== null && reply[2] & TRUNCATED) return this.#askOverTcp(udpServer);
    const decoded = decodeReply(this.#query, reply);
    if (decoded === undefined) return this.#retry('EBADRESP');
    const [responseCode, records] = decoded;
    const failure = responseCode < FAILURES.length ? FAILURES[responseCode] : 'EBADRESP';
    if (SERVER_FAULTS.includes(failure)) this.#retry(failure);
    else this.#finish(failure, records);
  }
}

module.exports = { Exchange };
