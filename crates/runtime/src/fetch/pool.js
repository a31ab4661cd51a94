// The connections that fetch keeps to each origin. One carries one exchange at a time; idle ones hold no loop open.

const { MessageReader } = require('runtime/http');
const { Deadline } = require('runtime/http/deadline');
const { readArea } = require('runtime/socket');
const { dial } = require('runtime/socket/dial');

const errors = () => require('runtime/fetch/errors');

const CONNECT_TIMEOUT = 10_000;
/** For the head of the response, and then between pieces of its body. */
const RESPONSE_TIMEOUT = 300_000;
const DEFAULT_IDLE_TIME = 4000;
const MAX_IDLE_TIME = 600_000;
/** A connection is given up this long before the server says that it will close it. */
const IDLE_MARGIN = 2000;

/** By origin, the most recently used last. */
const idleConnections = new Map();

/**
 * Its user has `onConnect()`, `onDrain(errno)`, `onSilence()`, `onFailure(cause)`, the methods of a MessageReader's
 * sink, and `onRead(isClean)` for when a read has been parsed, clean if nothing was left over.
 */
class Connection {
  constructor(origin, user) {
    this.origin = origin;
    this.user = user;
    this.handle = null;
    this.reader = new MessageReader(user, {});
    this.abandonDialing = null;
    this.deadline = new Deadline(() => this.#expire());
  }

  dial({ hostname, port, protocol }) {
    const secure = protocol === 'https:';
    const address = { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || (secure ? 443 : 80)) };
    this.deadline.set(CONNECT_TIMEOUT);
    this.abandonDialing = dial({ ...address, secure, protocols: ['http/1.1'] }, (error, handle) => {
      this.abandonDialing = null;
      if (error) return this.fail(error);
      this.handle = handle;
      handle.onData = (count) => this.#receive(count);
      handle.onEnd = () => this.#receiveEnd();
      handle.onError = (cause) => this.fail(cause);
      handle.onDrain = (errno) => this.user?.onDrain(errno);
      this.resume();
      this.user.onConnect();
    });
  }

  pause() {
    this.handle.readStop();
    this.deadline.clear();
  }

  resume() {
    if (!this.handle.reading) this.handle.readStart();
    this.deadline.set(RESPONSE_TIMEOUT);
  }

  /** The exchange has ended cleanly. `hint` is the response's Keep-Alive header, or null. */
  release(hint) {
    const seconds = hint === null ? undefined : /timeout=(\d+)/.exec(hint)?.[1];
    const idleTime = seconds === undefined ? DEFAULT_IDLE_TIME : Math.min(seconds * 1000 - IDLE_MARGIN, MAX_IDLE_TIME);
    if (idleTime <= 0) return this.close();
    this.user = null;
    this.reader.sink = null;
    if (!this.handle.reading) this.handle.readStart();
    this.handle.unref();
    this.deadline.set(idleTime);
    const idle = idleConnections.get(this.origin);
    if (idle === undefined) idleConnections.set(this.origin, [this]);
    else idle.push(this);
  }

  close() {
    this.#leavePool();
    this.user = null;
    this.reader.stop();
    this.deadline.dispose();
    this.abandonDialing?.();
    this.handle?.close();
    this.handle = null;
  }

  fail(cause) {
    const { user } = this;
    this.close();
    user?.onFailure(cause);
  }

  #leavePool() {
    const others = idleConnections.get(this.origin)?.filter((connection) => connection !== this);
    if (others?.length > 0) idleConnections.set(this.origin, others);
    else idleConnections.delete(this.origin);
  }

  #receive(count) {
    // Bytes that nobody asked for would be read as the answer to the next request.
    if (this.user === null) return this.close();
    this.deadline.set(RESPONSE_TIMEOUT);
    const used = this.reader.read(readArea, count);
    if (typeof used === 'number') this.user?.onRead(used === count);
    else this.fail(errors().malformedResponse(used));
  }

  #receiveEnd() {
    if (this.user !== null && !this.reader.finish()) this.user.onRead(false);
    if (this.user === null) this.close();
    else this.fail(errors().socket('other side closed'));
  }

  #expire() {
    if (this.user === null) this.close();
    else if (this.handle !== null) this.user.onSilence();
    else this.fail(errors().connectTimeout(this.origin.replace(/^.*\//, ''), CONNECT_TIMEOUT));
  }
}

/** A connection to the origin of `url`. Unless it already has a handle, `user.onConnect` follows. */
function acquireConnection(url, user) {
  const { origin } = url;
  let connection = idleConnections.get(origin)?.pop();
  if (connection === undefined) {
    connection = new Connection(origin, user);
    connection.dial(url);
    return connection;
  }
  connection.user = user;
  connection.reader.sink = user;
  connection.handle.ref();
  connection.resume();
  return connection;
}

module.exports = { acquireConnection };
