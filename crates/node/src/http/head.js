// Composes the head of an outgoing message, and settles how its body is framed and whether the connection lasts.

const { Buffer } = require('node/buffer');
const { checkedKey, checkValue, forEachField } = require('node/http/headers');
const { kOutput } = require('node/http/output');

const { now } = Date;
const BuiltInDate = Date;

const CLOSE = /\bclose\b/i;
const CHUNKED = /\bchunked\b/i;

// The fields that the program gave itself.
const GAVE_CONNECTION = 1;
const GAVE_LENGTH = 2;
const GAVE_CODING = 4;
const GAVE_DATE = 8;
const GAVE_EXPECT = 16;
const GAVE_TRAILER = 32;

let datedSecond = 0;
let dateLine = '';

function currentDateLine() {
  const second = Math.floor(now() / 1000);
  if (second !== datedSecond) {
    datedSecond = second;
    dateLine = `Date: ${new BuiltInDate(second * 1000).toUTCString()}\r\n`;
  }
  return dateLine;
}

let hintedTimeout = 0;
let keepAliveHint = '';

function keepAliveLines(message) {
  const timeout = message._keepAliveTimeout;
  if (!timeout || !message._defaultKeepAlive) return 'Connection: keep-alive\r\n';
  if (timeout !== hintedTimeout) {
    hintedTimeout = timeout;
    keepAliveHint = `Connection: keep-alive\r\nKeep-Alive: timeout=${Math.floor(timeout / 1000)}\r\n`;
  }
  const most = message._maxRequestsPerSocket;
  return most >= 1 && most < Infinity ? `${keepAliveHint.slice(0, -2)}, max=${most}\r\n` : keepAliveHint;
}

class Head {
  constructor(message, startLine) {
    this.message = message;
    this.text = startLine;
    this.given = 0;
  }

  addField(key, name, value) {
    if (!Array.isArray(value)) return this.addLine(key, name, value);
    const isJoined = this.message[kOutput].uniqueKeys?.has(key) || (key === 'cookie' && value.length > 1);
    for (const item of isJoined ? [value.join('; ')] : value) this.addLine(key, name, this.checkedText(name, item));
  }

  /** An object or array may have changed since it was set. */
  checkedText(name, value) {
    const text = `${value}`;
    checkValue(this.message, name, text);
    return text;
  }

  addLine(key, name, value) {
    const { message } = this;
    let text = typeof value === 'string' || typeof value === 'number' ? value : this.checkedText(name, value);
    switch (key) {
      case 'content-length':
        this.given |= GAVE_LENGTH;
        message._contentLength = Number(text);
        message._removedContLen = false;
        break;
      case 'connection':
        this.given |= GAVE_CONNECTION;
        message._removedConnection = false;
        if (CLOSE.test(text)) message._last = true;
        else message.shouldKeepAlive = true;
        break;
      case 'transfer-encoding':
        this.given |= GAVE_CODING;
        message._removedTE = false;
        message.chunkedEncoding ||= CHUNKED.test(text);
        break;
      case 'date':
        this.given |= GAVE_DATE;
        break;
      case 'expect':
        this.given |= GAVE_EXPECT;
        break;
      case 'trailer':
        this.given |= GAVE_TRAILER;
        break;
      case 'keep-alive':
        message._defaultKeepAlive = false;
        break;
      case 'content-disposition':
        // A head that leaves with a text body is encoded as UTF-8, which would garble a file name given as bytes.
        if (message._contentLength) text = Buffer.from(`${text}`, 'latin1').toString();
        break;
    }
    this.text += name + ': ' + text + '\r\n';
  }

  addUnchecked(fields) {
    forEachField(fields, (name, value) => {
      const key = checkedKey(name);
      checkValue(this.message, name, value);
      this.addField(key, name, value);
    });
  }

  settleConnection() {
    const { message } = this;
    if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
      // These have no body, so a peer could take the last chunk for the next response.
      message.chunkedEncoding = false;
      message.shouldKeepAlive = false;
    }
    if (message._removedConnection) message._last = !message.shouldKeepAlive;
    if (message._removedConnection || this.given & GAVE_CONNECTION) return;
    const canDelimit = this.given & GAVE_LENGTH || message.useChunkedEncodingByDefault || message.agent;
    const lasts = message.shouldKeepAlive && canDelimit;
    if (!lasts) message._last = true;
    this.text += lasts && !message.maxRequestsOnConnectionReached ? keepAliveLines(message) : 'Connection: close\r\n';
  }

  settleFraming() {
    const { message } = this;
    if (this.given & (GAVE_LENGTH | GAVE_CODING)) return;
    const canFrame = message.useChunkedEncodingByDefault;
    const knowsLength = typeof message._contentLength === 'number' && !message._removedContLen;
    if (!message._hasBody) message.chunkedEncoding = false;
    else if (canFrame && knowsLength && !(this.given & GAVE_TRAILER)) {
      this.text += 'Content-Length: ' + message._contentLength + '\r\n';
    } else if (canFrame && !message._removedTE) {
      this.text += 'Transfer-Encoding: chunked\r\n';
      message.chunkedEncoding = true;
    } else message._last = true;
  }
}

/** `fields` are the message's own headers, or else any that `forEachField` takes. */
function storeHead(message, startLine, fields) {
  const head = new Head(message, startLine);
  if (fields && fields !== message[kOutput].headers) head.addUnchecked(fields);
  else if (fields)
    for (let at = 0; at < fields.length; at += 3) head.addField(fields[at], fields[at + 1], fields[at + 2]);
  if (message.sendDate && !(head.given & GAVE_DATE)) head.text += currentDateLine();
  head.settleConnection();
  head.settleFraming();
  if (head.given & GAVE_TRAILER && !message.chunkedEncoding) throw require('node/http/errors').trailerWithoutChunks();
  message._header = head.text + '\r\n';
  message._headerSent = false;
  // The peer has to see the expectation before it asks for the body.
  if (head.given & GAVE_EXPECT) message._send('');
}

module.exports = { CHUNKED, storeHead };
