// XMLHttpRequest: https://xhr.spec.whatwg.org/

const { EventTarget, defineEventHandlers, fire, listenersOf } = require('browser/events/target');
const { SOURCE, cancelTask, queueTask } = require('browser/loop');
const { charsetOf, concatenate, decodeText } = require('browser/net/bytes');
const { answerAtOnce, isLocal } = require('browser/net/local');
const { createRequest, send } = require('browser/net/request');
const realm = require('browser/realm');
const { domError, notImplemented, requireArguments, subclass } = require('browser/realm/idl');
const { Headers } = require('runtime/fetch/headers');
const { withoutFragment } = require('runtime/fetch/idl');
const { defineConstants, defineInterface } = require('runtime/interface');

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE } = STATES;
const RESPONSE_TYPES = ['', 'arraybuffer', 'blob', 'document', 'json', 'text'];

const XMLHttpRequestEventTarget = subclass('XMLHttpRequestEventTarget', EventTarget);
defineEventHandlers(XMLHttpRequestEventTarget.prototype, 'abort error load loadend loadstart progress timeout');
const XMLHttpRequestUpload = subclass('XMLHttpRequestUpload', XMLHttpRequestEventTarget);

function fireProgress(target, type, loaded = 0, total = 0) {
  fire(target, type, { loaded, total, lengthComputable: total > 0 }, 'ProgressEvent');
}

const invalidState = (message) => domError('InvalidStateError', message);

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #state = UNSENT;
  #upload = new XMLHttpRequestUpload();
  /** What `open` was given. A listener that opens or aborts replaces it, which ends whatever was under way. */
  #call = null;
  #response = null;
  #chunks = [];
  #loaded = 0;
  #converted = undefined;
  /** The text of the chunks so far, or null until it is asked for. */
  #decoded = null;
  #responseType = '';
  #mimeType = null;
  #timeout = 0;
  #withCredentials = false;

  get readyState() {
    return this.#state;
  }

  get upload() {
    return this.#upload;
  }

  open(method, url, ...rest) {
    requireArguments(arguments.length, 2);
    const href = require('runtime/url').URL.parse(`${url}`, realm.baseUrl())?.href;
    const isSync = rest.length > 0 && !rest[0];
    if (href === undefined || !/^[\w!#$%&'*+.^`|~-]+$/.test(method))
      throw domError('SyntaxError', 'The method or the URL is not valid.');
    if (/^(connect|trace|track)$/i.test(method)) throw domError('SecurityError', `'${method}' is a forbidden method.`);
    if (this.#timeout !== 0 || this.#responseType !== '') this.#refuseIfSync(isSync);
    this.#stop();
    this.#call = { method: `${method}`, href, isSync, headers: new Headers(), isSent: false, uploadSize: null };
    if (this.#state !== OPENED) this.#enter(OPENED);
  }

  setRequestHeader(name, value) {
    this.#checkUnsent();
    try {
      this.#call.headers.append(name, value);
    } catch (error) {
      throw domError('SyntaxError', error.message);
    }
  }

  get timeout() {
    return this.#timeout;
  }

  set timeout(value) {
    this.#refuseIfSync(this.#call?.isSync);
    this.#timeout = value >>> 0;
    if (this.#call?.isSent) this.#startTimeout();
  }

  get withCredentials() {
    return this.#withCredentials;
  }

  set withCredentials(value) {
    if (this.#state !== UNSENT) this.#checkUnsent();
    this.#withCredentials = Boolean(value);
  }

  send(body = null) {
    this.#checkUnsent();
    const call = this.#call;
    const { method, headers, href } = call;
    const sent = /^(get|head)$/i.test(method) ? null : (body?.documentElement?.outerHTML ?? body);
    const request = createRequest(href, {
      method,
      headers,
      body: sent,
      credentials: this.#withCredentials ? 'include' : 'same-origin',
    });
    call.isSent = true;
    if (call.isSync) return this.#sendAtOnce(request);
    request.needsPreflight = listenersOf(this.#upload).types().length > 0;
    if (request.body !== null) call.uploadSize = request.body.source.length ?? request.body.source.size;
    fireProgress(this, 'loadstart');
    if (this.#call === call && call.uploadSize !== null) fireProgress(this.#upload, 'loadstart', 0, call.uploadSize);
    if (this.#call !== call) return;
    call.startedAt = native('clock').now();
    call.cancel = send(request, {
      onHead: (response) => this.#receiveHead(call, response),
      onChunk: (bytes) => this.#receiveChunk(call, bytes),
      onEnd: () => this.#finish(call),
      onFailure: () => this.#fail('error'),
    });
    this.#startTimeout();
  }

  abort() {
    if (this.#call?.isSent) this.#fail('abort');
    if (this.#state !== DONE) return;
    this.#stop();
    this.#state = UNSENT;
  }

  get responseURL() {
    return withoutFragment(this.#response?.href ?? '');
  }

  get status() {
    return this.#response?.status ?? 0;
  }

  get statusText() {
    return this.#response?.statusText ?? '';
  }

  getResponseHeader(name) {
    return this.#response?.headers.get(`${name}`.toLowerCase()) ?? null;
  }

  getAllResponseHeaders() {
    return (this.#response?.headers.sortedPairs() ?? []).map(([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  overrideMimeType(type) {
    if (this.#state >= LOADING) throw invalidState('The response is arriving already.');
    this.#mimeType = `${type}`;
  }

  get responseType() {
    return this.#responseType;
  }

  set responseType(type) {
    if (this.#state >= LOADING) throw invalidState('The response is arriving already.');
    this.#refuseIfSync(this.#call?.isSync);
    if (RESPONSE_TYPES.includes(`${type}`)) this.#responseType = `${type}`;
  }

  get responseText() {
    if (this.#responseType !== '' && this.#responseType !== 'text')
      throw invalidState('The response type is not text.');
    return this.#text();
  }

  get responseXML() {
    if (this.#responseType !== '' && this.#responseType !== 'document')
      throw invalidState('The response type is not a document.');
    return this.#responseType === '' && !this.#type().includes('xml') ? null : this.#object('document');
  }

  get response() {
    return this.#responseType === '' || this.#responseType === 'text' ? this.#text() : this.#object(this.#responseType);
  }

  #type() {
    return this.#mimeType ?? this.getResponseHeader('content-type') ?? '';
  }

  #text() {
    if (this.#loaded === 0) return '';
    this.#decoded ??= decodeText(concatenate(this.#chunks), charsetOf(this.#type()));
    return this.#decoded;
  }

  #object(kind) {
    if (this.#state !== DONE || this.#response === null) return null;
    // Chromium parses JSON anew for every read.
    if (this.#converted === undefined || kind === 'json') this.#converted = this.#convert(kind);
    return this.#converted;
  }

  #convert(kind) {
    if (kind === 'arraybuffer') return concatenate(this.#chunks).buffer;
    if (kind === 'blob') return new (require('runtime/blob').Blob)(this.#chunks, { type: this.#type().split(';')[0] });
    if (kind === 'document' && this.#type().includes('xml')) throw notImplemented('Parsing XML');
    if (kind === 'document') {
      return this.#type().startsWith('text/html')
        ? require('browser/html/parser').parseDocument(this.#text(), this.responseURL).object
        : null;
    }
    try {
      return JSON.parse(this.#text());
    } catch {
      return null;
    }
  }

  #checkUnsent() {
    if (this.#state !== OPENED || this.#call.isSent) throw invalidState("The object's state must be OPENED.");
  }

  #refuseIfSync(isSync) {
    if (isSync && realm.document !== null)
      throw domError('InvalidAccessError', 'A synchronous request takes no timeout and no response type.');
  }

  #enter(state) {
    this.#state = state;
    fire(this, 'readystatechange');
  }

  /** Silently ends the request, and forgets its response. */
  #stop() {
    this.#call?.cancel?.();
    cancelTask(this.#call?.timer ?? 0);
    this.#call = null;
    this.#response = null;
    this.#chunks = [];
    this.#loaded = 0;
    this.#converted = undefined;
    this.#decoded = null;
  }

  #startTimeout() {
    const call = this.#call;
    const left = (call.startedAt ?? Number.NaN) + this.#timeout - native('clock').now();
    cancelTask(call.timer ?? 0);
    if (this.#timeout > 0 && !Number.isNaN(left))
      call.timer = queueTask(SOURCE.networking, () => this.#fail('timeout'), Math.max(left, 0));
  }

  #sendAtOnce(request) {
    const call = this.#call;
    if (!isLocal(call.href)) throw notImplemented('A synchronous request to another origin');
    try {
      this.#response = { ...answerAtOnce(request), href: call.href };
    } catch {
      this.#stop();
      this.#state = DONE;
      throw domError('NetworkError', `Failed to load '${call.href}'.`);
    }
    this.#chunks = [this.#response.bytes];
    this.#loaded = this.#response.bytes.length;
    this.#finish(call);
  }

  #total() {
    return this.getResponseHeader('content-encoding') === null ? Number(this.getResponseHeader('content-length')) : 0;
  }

  #receiveHead(call, response) {
    const { uploadSize } = call;
    call.uploadSize = null;
    for (const type of uploadSize === null ? [] : ['progress', 'load', 'loadend'])
      fireProgress(this.#upload, type, uploadSize, uploadSize);
    if (this.#call !== call) return;
    this.#response = response;
    this.#enter(HEADERS_RECEIVED);
  }

  #receiveChunk(call, bytes) {
    this.#chunks.push(bytes);
    this.#loaded += bytes.length;
    this.#decoded = null;
    this.#enter(LOADING);
    if (this.#call === call) fireProgress(this, 'progress', this.#loaded, this.#total());
  }

  #finish(call) {
    const [loaded, total] = [this.#loaded, this.#total()];
    call.isSent = false;
    cancelTask(call.timer ?? 0);
    this.#enter(DONE);
    if (this.#call !== call) return;
    fireProgress(this, 'load', loaded, total);
    fireProgress(this, 'loadend', loaded, total);
  }

  #fail(type) {
    const isUploading = this.#response === null;
    this.#stop();
    this.#enter(DONE);
    // Against the standard, Chromium tells `upload` even of a request that has no body.
    for (const target of isUploading ? [this.#upload, this] : [this]) {
      fireProgress(target, type);
      fireProgress(target, 'loadend');
    }
  }
}
defineEventHandlers(XMLHttpRequest.prototype, 'readystatechange');
defineInterface(XMLHttpRequest);
defineConstants(XMLHttpRequest, STATES);

module.exports = { XMLHttpRequest, XMLHttpRequestEventTarget, XMLHttpRequestUpload };
