// ServerResponse: an OutgoingMessage with a status line, and the interim responses that may come before it.

const { channel } = require('node/diagnostics_channel');
const { CHUNKED } = require('node/http/head');
const { checkedKey, checkValue, forEachField, refuseIfSent } = require('node/http/headers');
const { inherit } = require('node/http/inherit');
const { OutgoingMessage } = require('node/http/outgoing');
const { emitClose, kOutput } = require('node/http/output');
const { STATUS_CODES } = require('node/http/status');
const { isFieldValue } = require('runtime/http/syntax');
const { validateInteger, validateObject } = require('runtime/validate');

const errors = () => require('node/http/errors');

const created = channel('http.server.response.created');

/** `<target>` and any number of `; name` or `; name=value` (RFC 8288 section 3). */
const LINK = /^<[^>\r\n]*>(\s*;\s*[^;"\s=]+(=("[^;"]*"|[^;"\s]*))?)*$/;

function ServerResponse(req, options) {
  OutgoingMessage.call(this, options);
  this.req = req;
  this.sendDate = true;
  this._sent100 = false;
  this._expect_continue = false;
  if (req.method === 'HEAD') this._hasBody = false;
  if (req.httpVersionMajor < 1 || req.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = CHUNKED.test(req.headers.te);
    this.shouldKeepAlive = false;
  }
  if (created.hasSubscribers) created.publish({ request: req, response: this });
}

function closeResponse() {
  if (this._httpMessage) emitClose(this._httpMessage);
}

/** The listener stays between responses, and moves only if it would no longer run after the program's own. */
function listenForCloseLast(socket) {
  const listeners = socket._events?.close;
  if (Array.isArray(listeners) && listeners[listeners.length - 1] === closeResponse) return;
  if (listeners) socket.removeListener('close', closeResponse);
  socket.on('close', closeResponse);
}

function statusLine(status, reason) {
  if (status === 200 && reason === 'OK') return 'HTTP/1.1 200 OK\r\n';
  const text = `${reason}`;
  if (!isFieldValue(text, false)) throw errors().invalidCharacter('statusMessage');
  return `HTTP/1.1 ${status} ${text}\r\n`;
}

/** Fields given to `writeHead` replace those set before. A list may repeat a name. */
function mergeHeaders(response, fields) {
  const isList = Array.isArray(fields);
  if (isList) forEachField(fields, (name) => response.removeHeader(name));
  forEachField(fields, (name, value) => {
    if (name && isList) response.appendHeader(name, value);
    else if (name) response.setHeader(name, value);
  });
}

function joinLinks(links) {
  const list = Array.isArray(links) ? links : [links];
  for (const link of list) {
    if (typeof link === 'string' && LINK.test(link)) continue;
    const reason = 'must be an array or string of format "</styles.css>; rel=preload; as=style"';
    throw errors().invalidArgValue('hints', link, reason);
  }
  return list.join(', ');
}

inherit(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,

  assignSocket(socket) {
    if (socket._httpMessage) throw errors().socketAssigned();
    socket._httpMessage = this;
    listenForCloseLast(socket);
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  },

  detachSocket(socket) {
    socket._httpMessage = null;
    this.socket = null;
  },

  writeHead(statusCode, reason, headers) {
    refuseIfSent(this, 'write');
    const status = statusCode | 0;
    if (status < 100 || status > 999) throw errors().invalidStatus(statusCode);
    const hasReason = typeof reason === 'string';
    const fields = hasReason ? headers : (headers ?? reason);
    this.statusMessage = hasReason ? reason : this.statusMessage || STATUS_CODES[status] || 'unknown';
    this.statusCode = status;
    const output = this[kOutput];
    if (fields && output.headers !== null) mergeHeaders(this, fields);
    const line = statusLine(status, this.statusMessage);
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not go on to send the body, so the next request could not be found.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(line, output.headers ?? fields);
    return this;
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  writeInformation(statusCode, headers, callback) {
    refuseIfSent(this, 'write');
    validateInteger(statusCode, 'statusCode', 100, 199);
    if (statusCode === 101) throw errors().invalidStatus(statusCode);
    if (!Array.isArray(headers)) validateObject(headers ?? {}, 'headers');
    let head = statusLine(statusCode, STATUS_CODES[statusCode] ?? 'unknown');
    forEachField(headers ?? {}, (name, value) => {
      checkedKey(name);
      const text = value === undefined ? value : `${value}`;
      checkValue(this, name, text);
      head += `${name}: ${text}\r\n`;
    });
    return this._writeRaw(`${head}\r\n`, 'ascii', callback);
  },

  writeContinue(callback) {
    this.writeInformation(100, null, callback);
    this._sent100 = true;
  },

  writeProcessing(callback) {
    this.writeInformation(102, null, callback);
  },

  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = joinLinks(link ?? []);
    if (links !== '') this.writeInformation(103, { Link: links, ...others }, callback);
  },
});

module.exports = { closeResponse, ServerResponse };
