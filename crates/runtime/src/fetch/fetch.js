// fetch: takes a request through its redirects to a response, unless its signal aborts first.

const { Exchange } = require('runtime/fetch/exchange');
const { requireArguments } = require('runtime/fetch/idl');
const { requestStateFrom } = require('runtime/fetch/request');
const { isRedirectStatus, sealResponse } = require('runtime/fetch/response');

const MAX_REDIRECTS = 20;

const CONTENT_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type', 'content-length'];
const CREDENTIAL_HEADERS = ['authorization', 'proxy-authorization', 'cookie'];

/** Those of other protocols, which a request could be made to look like: https://fetch.spec.whatwg.org/#port-blocking */
const BAD_PORTS = new Set(
  `1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 135
  137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993 995 1719
  1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080`.split(/\s+/),
);

/** Frees the connection of a response that the program dropped without reading. */
const unreadBodies = new FinalizationRegistry((inflow) => inflow.waiter === null && inflow.cancel());

const isHttp = ({ protocol }) => protocol === 'http:' || protocol === 'https:';

/** Changes `request` into the one that a redirect asks for: https://fetch.spec.whatwg.org/#http-redirect-fetch */
function redirect(request, status, location) {
  // Servers send UTF-8 here, which arrives as one character for each byte.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const url = new request.url.constructor(escaped, request.url);
  if (!isHttp(url)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (url.username !== '' || url.password !== '')
    throw new Error('URL cannot contain credentials for request mode "cors"');
  if (status !== 303 && request.body?.isReplayable === false) throw new Error();
  const { method, headers } = request;
  if (status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST') {
    request.method = 'GET';
    request.body = null;
    for (const key of CONTENT_HEADERS) headers.delete(key);
  }
  if (url.origin !== request.url.origin) for (const key of CREDENTIAL_HEADERS) headers.delete(key);
  request.url = url;
}

class Fetch {
  constructor(request, resolve, reject) {
    this.request = request;
    this.resolve = resolve;
    this.reject = reject;
    this.exchange = null;
    this.redirectCount = 0;
    this.hasLeftOrigin = false;
    const { signal } = request;
    this.abortListener = signal && (() => this.#abort(signal.reason));
    this.stopListening = signal && require('runtime/event/on-abort').onAbortWeakly(signal, this.abortListener);
    this.#send();
  }

  #send() {
    try {
      if (isHttp(this.request.url) && BAD_PORTS.has(this.request.url.port)) throw new Error('bad port');
      this.open(this.request);
    } catch (cause) {
      this.onFailure(cause);
    }
  }

  /** Starts one exchange, of several if there are redirects. A page has its own ways for this and the next two. */
  open(request) {
    if (isHttp(request.url)) this.exchange = new Exchange(request, this);
    else this.#deliver(require('runtime/fetch/schemes').fetchLocally(request));
  }

  present(response) {
    return sealResponse(response);
  }

  failure(cause) {
    return new TypeError('fetch failed', { cause });
  }

  onResponse(response) {
    const { request, exchange } = this;
    try {
      if (isRedirectStatus(response.status) && request.redirect !== 'manual') {
        if (request.redirect === 'error') throw new Error('unexpected redirect');
        if (response.headers.has('location')) return this.#follow(response);
      }
      const codings = response.body && response.headers.get('content-encoding');
      if (codings) require('runtime/fetch/decoding').decodeContent(exchange.inflow, codings);
      if (exchange.inflow.isOpen) unreadBodies.register(response.body ?? response, exchange.inflow);
      this.#deliver(response);
    } catch (cause) {
      this.onFailure(cause);
    }
  }

  onFailure(cause) {
    this.stopListening?.();
    this.exchange?.cancel(cause);
    this.reject(this.failure(cause));
  }

  #follow({ status, headers }) {
    const { request } = this;
    if (this.redirectCount++ === MAX_REDIRECTS) throw new Error('redirect count exceeded');
    const { origin } = request.url;
    redirect(request, status, headers.get('location'));
    this.hasLeftOrigin ||= request.url.origin !== origin;
    if (this.hasLeftOrigin && request.mode === 'same-origin') throw new Error('request mode cannot be "same-origin"');
    this.exchange.cancel();
    this.#send();
  }

  #deliver(response) {
    const { url, integrity } = this.request;
    response.href = url.href;
    response.isRedirected = this.redirectCount > 0;
    response.type = this.hasLeftOrigin ? 'cors' : 'basic';
    if (response.body !== null) response.body.abortListener = this.abortListener;
    // The promise would otherwise keep the response, and so its connection, from ever being collected.
    const { resolve } = this;
    if (integrity === '') {
      this.resolve = null;
      this.reject = null;
      return resolve(this.present(response));
    }
    require('runtime/fetch/integrity')
      .verifyBody(response.body, integrity)
      .then(
        (body) => resolve(this.present(Object.assign(response, { body }))),
        (cause) => this.onFailure(cause),
      );
  }

  #abort(reason) {
    this.exchange?.cancel(reason);
    this.exchange?.inflow?.fail(reason);
    this.reject?.(reason);
  }
}

function fetchUsing(Class) {
  return function fetch(input, init = undefined) {
    return new Promise((resolve, reject) => {
      requireArguments(arguments.length, 1, 'fetch');
      const request = requestStateFrom(input, init);
      if (request.signal?.aborted) throw request.signal.reason;
      new Class(request, resolve, reject);
    });
  };
}

module.exports = { Fetch, fetch: fetchUsing(Fetch), fetchUsing };
