// IncomingMessage: a request as the server sees it, or a response as the client does.

const { inherit } = require('node/http/inherit');
const { keepBytes } = require('node/http/transport');
const { Readable, finished } = require('node/stream');
const { fieldKey } = require('runtime/http/syntax');

const kHeaders = Symbol('kHeaders');
const kHeaderCount = Symbol('kHeaderCount');
const kTrailers = Symbol('kTrailers');
const kDistinctHeaders = Symbol('kDistinctHeaders');
const kDistinctTrailers = Symbol('kDistinctTrailers');
/** Undefined until `signal` is read, and null once the exchange is over without it. */
const kAbortWatch = Symbol('kAbortWatch');

/** Fields whose repeats are dropped rather than joined. */
const SINGLETONS = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // The body is pushed as it arrives, so the stream must not ask for more before somebody reads.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.client = socket;
  this._consuming = false;
  this._dumped = false;
  this[kHeaders] = null;
  this[kHeaderCount] = 0;
  this[kAbortWatch] = undefined;
}

function addLines(message, lines, count, target) {
  for (let at = 0; at < count; at += 2) message._addHeaderLine(lines[at], lines[at + 1], target);
  return target;
}

function listsByKey(message, lines, count) {
  const lists = { __proto__: null };
  for (let at = 0; at < count; at += 2) message._addHeaderLineDistinct(lines[at], lines[at + 1], lists);
  return lists;
}

function resumeSocket(socket) {
  if (socket && !socket.readableFlowing && !socket._paused && socket.readable) socket.resume();
}

/** Ties a message's signal to the closing of its socket, until the exchange is over. */
class AbortWatch {
  constructor(message) {
    const { AbortController } = require('runtime/event/abort');
    this.controller = new AbortController();
    this.socket = message[kAbortWatch] === null ? null : message.socket;
    this.abort = () => {
      this.release();
      this.controller.abort();
    };
    if ((message.destroyed && isCutShort(message)) || this.socket?.destroyed) this.abort();
    else this.socket?.once('close', this.abort);
  }

  release() {
    this.socket?.removeListener('close', this.abort);
    this.socket = null;
  }
}

const isCutShort = (message) => !message.complete || !message.readableEnded;

/** An error that nobody listens for is dropped: a peer that goes away must not end the process. */
function finishDestroying(message, error, callback) {
  if (message.listenerCount('error') > 0) callback(error);
  else callback();
}

inherit(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  get headers() {
    this[kHeaders] ||= addLines(this, this.rawHeaders, this[kHeaderCount], {});
    return this[kHeaders];
  },
  set headers(headers) {
    this[kHeaders] = headers;
  },

  get headersDistinct() {
    this[kDistinctHeaders] ||= listsByKey(this, this.rawHeaders, this[kHeaderCount]);
    return this[kDistinctHeaders];
  },
  set headersDistinct(headers) {
    this[kDistinctHeaders] = headers;
  },

  get trailers() {
    this[kTrailers] ||= addLines(this, this.rawTrailers, this.rawTrailers?.length, {});
    return this[kTrailers];
  },
  set trailers(trailers) {
    this[kTrailers] = trailers;
  },

  get trailersDistinct() {
    this[kDistinctTrailers] ||= listsByKey(this, this.rawTrailers, this.rawTrailers?.length);
    return this[kDistinctTrailers];
  },
  set trailersDistinct(trailers) {
    this[kDistinctTrailers] = trailers;
  },

  get signal() {
    this[kAbortWatch] ??= new AbortWatch(this);
    return this[kAbortWatch].controller.signal;
  },

  setTimeout(duration, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(duration);
    return this;
  },

  _read() {
    if (!this._consuming) {
      this._consuming = true;
      this._readableState.readingMore = false;
    }
    resumeSocket(this.socket);
  },

  _destroy(error, callback) {
    if (isCutShort(this)) {
      this.aborted = true;
      this.emit('aborted');
      this[kAbortWatch]?.abort();
    }
    if (!this.aborted && (error === null || error === undefined)) return callback();
    const { socket } = this;
    if (!this.aborted || !socket || socket.destroyed) return process.nextTick(finishDestroying, this, error, callback);
    socket.destroy(error);
    const stopWatching = finished(socket, (cause) => {
      stopWatching();
      const isOurDoing = !cause || cause.code === 'ERR_STREAM_PREMATURE_CLOSE';
      process.nextTick(finishDestroying, this, isOurDoing ? error : cause, callback);
    });
  },

  _addHeaderLines(lines, count) {
    if (!lines?.length) return;
    if (this.complete) this.rawTrailers = lines;
    else {
      this.rawHeaders = lines;
      this[kHeaderCount] = count;
    }
    const alreadyRead = this.complete ? this[kTrailers] : this[kHeaders];
    if (alreadyRead) addLines(this, lines, count, alreadyRead);
  },

  _addHeaderLine(name, value, target) {
    const key = fieldKey(name) ?? name.toLowerCase();
    const earlier = target[key];
    if (key === 'set-cookie') {
      if (earlier === undefined) target[key] = [value];
      else earlier.push(value);
    } else if (typeof earlier !== 'string') target[key] = value;
    else if (key === 'cookie') target[key] = `${earlier}; ${value}`;
    else if (this.joinDuplicateHeaders || !SINGLETONS.has(key)) target[key] = `${earlier}, ${value}`;
  },

  _addHeaderLineDistinct(name, value, target) {
    const key = name.toLowerCase();
    target[key] ||= [];
    target[key].push(value);
  },

  /** Discards the body. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    if (this.complete && this.readableLength === 0 && !this.destroyed) this.read(0);
    else this.resume();
  },

  /** Puts a message with no body in its final state without emitting anything. */
  _dumpAndCloseReadable() {
    this._dumped = true;
    const done = { ended: true, endEmitted: true, destroyed: true, closed: true, closeEmitted: true };
    Object.assign(this._readableState, done);
  },
});

/** Fills in `message` from the head that `reader` has just read for `owner`, a server or a request. */
function receiveHead(message, reader, owner) {
  const { version, fields } = reader;
  const major = (version / 10) | 0;
  message.httpVersionMajor = major;
  message.httpVersionMinor = version % 10;
  message.httpVersion = version === 11 ? '1.1' : `${major}.${version % 10}`;
  message.joinDuplicateHeaders = owner.joinDuplicateHeaders;
  message.upgrade = reader.isUpgrade;
  message._addHeaderLines(fields, fields.length);
}

function receiveBody(message, socket, bytes, start, end) {
  if (!message._dumped && !message.push(keepBytes(bytes, start, end))) socket.pause();
}

function receiveEnd(message, socket, trailers) {
  message.complete = true;
  if (trailers !== null) message._addHeaderLines(trailers, trailers.length);
  message.push(null);
  resumeSocket(socket);
}

/** The exchange is over, so the socket's closing no longer aborts the message's signal. */
function releaseSignal(message) {
  if (message[kAbortWatch]) message[kAbortWatch].release();
  else message[kAbortWatch] = null;
}

module.exports = { IncomingMessage, receiveBody, receiveEnd, receiveHead, releaseSignal };
