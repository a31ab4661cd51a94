// Response (https://fetch.spec.whatwg.org/#response-class).

const { extractBody, includeBody } = require('runtime/fetch/body');
const { HeaderList, headerListFrom, wrapHeaders } = require('runtime/fetch/headers');
const { parseUrl, requireArguments, toByteString, toDictionary, withoutFragment } = require('runtime/fetch/idl');
const { isFieldValue } = require('runtime/http/syntax');
const { createSlot, defineInterface } = require('runtime/interface');

const responseSlot = createSlot('Response');

const isRedirectStatus = (status) =>
  status === 301 || status === 302 || status === 303 || status === 307 || status === 308;
const isNullBodyStatus = (status) => status === 204 || status === 205 || status === 304;

class ResponseState {
  constructor(status, statusText, headers, body) {
    this.status = status;
    this.statusText = statusText;
    this.headers = headers;
    this.body = body;
    this.type = 'default';
    this.href = '';
    this.isRedirected = false;
    this.publicHeaders = null;
  }
}

/** A Response whose headers the program may not change. */
function sealResponse(state) {
  state.headers.isImmutable = true;
  return responseSlot.fill(Object.create(Response.prototype), state);
}

function stateFrom(body, init, defaultType) {
  const { headers, status = 200, statusText = '' } = toDictionary(init, 'ResponseInit');
  const state = new ResponseState(status & 0xffff, toByteString(statusText), headerListFrom(headers), null);
  if (state.status < 200 || state.status > 599) {
    throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
  }
  if (!isFieldValue(state.statusText, false)) throw new TypeError('Invalid statusText');
  if (body === null) return state;
  if (isNullBodyStatus(state.status))
    throw new TypeError(`Response constructor: Invalid response status code ${state.status}`);
  if (defaultType && !state.headers.has('content-type')) state.headers.set('content-type', defaultType);
  state.body = extractBody(body, state.headers);
  return state;
}

class Response {
  constructor(body = null, init = undefined) {
    responseSlot.fill(this, stateFrom(body, init));
  }

  static error() {
    return sealResponse(Object.assign(new ResponseState(0, '', new HeaderList(), null), { type: 'error' }));
  }

  static json(data, init = undefined) {
    requireArguments(arguments.length, 1, 'Response.json');
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    return responseSlot.fill(Object.create(Response.prototype), stateFrom(text, init, 'application/json'));
  }

  static redirect(url, status = 302) {
    requireArguments(arguments.length, 1, 'Response.redirect');
    const { href } = parseUrl(`${url}`);
    const code = status & 0xffff;
    if (!isRedirectStatus(code)) throw new RangeError(`Invalid status code ${code}`);
    return sealResponse(new ResponseState(code, '', HeaderList.of(['location', href]), null));
  }

  get type() {
    return responseSlot.of(this).type;
  }

  get url() {
    return withoutFragment(responseSlot.of(this).href);
  }

  get redirected() {
    return responseSlot.of(this).isRedirected;
  }

  get status() {
    return responseSlot.of(this).status;
  }

  get ok() {
    const { status } = responseSlot.of(this);
    return status >= 200 && status < 300;
  }

  get statusText() {
    return responseSlot.of(this).statusText;
  }

  get headers() {
    const state = responseSlot.of(this);
    state.publicHeaders ??= wrapHeaders(state.headers);
    return state.publicHeaders;
  }

  clone() {
    const { status, statusText, headers, body, type, href, isRedirected } = responseSlot.of(this);
    if (body?.isUnusable) throw new TypeError('Response.clone: Body has already been consumed.');
    const copy = new ResponseState(status, statusText, headers.copy(), body?.clone() ?? null);
    copy.headers.isImmutable = headers.isImmutable;
    return responseSlot.fill(Object.create(Response.prototype), Object.assign(copy, { type, href, isRedirected }));
  }
}
includeBody(Response, responseSlot);
defineInterface(Response, ({ status, statusText, headers, body, bodyUsed, ok, redirected, type, url }) => ({
  status,
  statusText,
  headers,
  body,
  bodyUsed,
  ok,
  redirected,
  type,
  url,
}));

module.exports = { isNullBodyStatus, isRedirectStatus, Response, ResponseState, sealResponse };
