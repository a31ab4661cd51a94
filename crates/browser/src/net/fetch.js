// `fetch` for pages: the folder answers for the page's origin, and other origins are held to CORS.
// https://fetch.spec.whatwg.org/#main-fetch

const { cancelTask, queueResponse } = require('browser/loop');
const cors = require('browser/net/cors');
const { LATENCY_MS } = require('browser/net/folder');
const { answerAtOnce, isLocal } = require('browser/net/local');
const realm = require('browser/realm');
const { Body } = require('runtime/fetch/body');
const { Fetch, fetchUsing } = require('runtime/fetch/fetch');
const { Inflow } = require('runtime/fetch/inflow');
const { ResponseState, isRedirectStatus, sealResponse } = require('runtime/fetch/response');

/** Answers as a server would: the head in one task and the body in another. */
class LocalExchange {
  inflow = new Inflow(this);

  constructor(request, client) {
    const { status, statusText, headers, bytes } = answerAtOnce(request);
    const sendBody = () => {
      if (bytes.length > 0) this.inflow.push(bytes);
      this.inflow.end();
    };
    const sendHead = () => {
      this.task = queueResponse(sendBody, 0);
      client.onResponse(
        new ResponseState(status, statusText, headers, request.method === 'HEAD' ? null : new Body(this.inflow)),
      );
    };
    this.task = queueResponse(sendHead, LATENCY_MS);
  }

  /** The body is one chunk, so there is nothing to hold back. */
  pause() {}

  resume() {}

  cancel() {
    cancelTask(this.task);
  }
}

const exchange = (request, client) => new (require('runtime/fetch/exchange').Exchange)(request, client);

/** It keeps its own notes on the request, which is its alone: `isTainted` once it has left the origin, and `origin`. */
class PageFetch extends Fetch {
  open(request) {
    const { url, mode } = request;
    const isForeign = url.protocol.startsWith('http') && url.origin !== realm.origin;
    // After a redirect from one foreign origin to another, the second cannot tell who is asking.
    request.origin = request.isTainted && request.lastOrigin !== url.origin ? 'null' : (request.origin ?? realm.origin);
    request.lastOrigin = url.origin;
    request.isTainted ||= isForeign;
    if (isForeign && mode === 'same-origin') throw new Error(`${url.origin} is another origin`);
    if (isLocal(url.href)) {
      this.exchange = new LocalExchange(request, this);
      return;
    }
    const outgoing = cors.outgoingRequest(request);
    const preflight = cors.preflightFor(request, outgoing);
    const onResponse = (response) => {
      this.exchange.cancel();
      const fault = cors.faultOfPreflight(request, response);
      if (fault) this.onFailure(new Error(fault));
      else this.exchange = exchange(outgoing, this);
    };
    this.exchange = preflight
      ? exchange(preflight, { onResponse, onFailure: (cause) => this.onFailure(cause) })
      : exchange(outgoing, this);
  }

  onResponse(response) {
    const { request } = this;
    const fault = request.isTainted && request.mode === 'cors' && cors.faultOfResponse(request, response);
    if (fault) this.onFailure(new Error(fault));
    else super.onResponse(response);
  }

  present(response) {
    const { isTainted, mode, redirect, isPrivileged, wantsState } = this.request;
    let shown = response;
    response.type = isTainted ? (mode === 'cors' ? 'cors' : 'opaque') : 'basic';
    if (redirect === 'manual' && isRedirectStatus(response.status)) response.type = 'opaqueredirect';
    if (!isPrivileged) shown = cors.filter(this.request, response);
    if (shown !== response) this.exchange.cancel();
    return wantsState ? shown : sealResponse(shown);
  }

  failure(cause) {
    const { url, isPrivileged } = this.request;
    if (isPrivileged) return cause;
    // The page must not learn why, but its author should.
    require('browser/realm/errors').printProblem(`Failed to fetch ${url.href.slice(0, 200)}: ${cause?.message}`);
    return new TypeError('Failed to fetch');
  }
}

module.exports = { PageFetch, fetch: fetchUsing(PageFetch) };
