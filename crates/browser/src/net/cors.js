// What a page may send to another origin, and see of the answer: https://fetch.spec.whatwg.org/#http-cors-protocol

const { HeaderList } = require('runtime/fetch/headers');
const { ResponseState } = require('runtime/fetch/response');

const FORBIDDEN =
  /^(accept-(charset|encoding)|access-control-request-(headers|method)|connection|content-length|cookie2?|date|dnt|expect|host|keep-alive|origin|referer|set-cookie|te|trailer|transfer-encoding|upgrade|user-agent|via|(proxy|sec)-.*)$/;
const SIMPLE_METHODS = ['GET', 'HEAD', 'POST'];
const LANGUAGE = /^[\da-z *,.;=-]*$/i;
const SAFE_VALUES = {
  __proto__: null,
  accept: /^[^"():<>?@[\\\]{}]*$/,
  'accept-language': LANGUAGE,
  'content-language': LANGUAGE,
  'content-type': /^(application\/x-www-form-urlencoded|multipart\/form-data|text\/plain)\s*(;[^"():<>?@[\\\]{}]*)?$/i,
  range: /^bytes=\d+-\d*$/,
};
const LONGEST_SAFE_VALUE = 128;
const ALWAYS_EXPOSED = [
  'cache-control',
  'content-language',
  'content-length',
  'content-type',
  'expires',
  'last-modified',
  'pragma',
];

const keysOf = (headers) => Array.from(headers.entries.keys());
const listIn = (headers, key) => (headers.get(key) ?? '').split(',').map((item) => item.trim());

function unsafeKeys({ headers }) {
  const isSafe = (key) => headers.get(key).length <= LONGEST_SAFE_VALUE && SAFE_VALUES[key]?.test(headers.get(key));
  return keysOf(headers)
    .filter((key) => !FORBIDDEN.test(key) && !isSafe(key))
    .sort();
}

/** The request as it goes on the wire: without the headers that are not the page's to set, and with ours. */
function outgoingRequest(request) {
  const { mode, method, origin, referrer } = request;
  const headers = request.headers.copy();
  for (const key of keysOf(headers)) if (FORBIDDEN.test(key)) headers.delete(key);
  if (mode === 'no-cors') for (const key of unsafeKeys(request)) headers.delete(key);
  if (mode === 'cors' || (method !== 'GET' && method !== 'HEAD')) headers.set('origin', origin);
  headers.set('user-agent', require('browser/window/navigator').navigator.userAgent);
  return { ...request, headers, referrer: referrer === '' ? '' : `${require('browser/realm').origin}/` };
}

/** Null if the request needs none. */
function preflightFor(request, outgoing) {
  const unsafe = unsafeKeys(request);
  if (
    request.mode !== 'cors' ||
    (unsafe.length === 0 && SIMPLE_METHODS.includes(request.method) && !request.needsPreflight)
  )
    return null;
  const headers = HeaderList.of(['origin', request.origin, 'access-control-request-method', request.method]);
  headers.set('user-agent', outgoing.headers.get('user-agent'));
  if (unsafe.length > 0) headers.set('access-control-request-headers', unsafe.join(','));
  return { ...outgoing, method: 'OPTIONS', headers, body: null };
}

const allowsAny = (list, { credentials }) => credentials !== 'include' && list.includes('*');

/** Why the page may not see the response, or undefined if it may. */
function faultOfResponse(request, { headers }) {
  const allowed = headers.get('access-control-allow-origin');
  if (allowed !== request.origin && !allowsAny([allowed], request))
    return `CORS: the server does not allow the origin ${request.origin}`;
  const isRefused = request.credentials === 'include' && headers.get('access-control-allow-credentials') !== 'true';
  return isRefused ? 'CORS: the server does not allow credentials' : undefined;
}

function faultOfPreflight(request, response) {
  const { status, headers } = response;
  if (status < 200 || status > 299) return `CORS: the preflight got status ${status}`;
  const methods = [...listIn(headers, 'access-control-allow-methods'), ...SIMPLE_METHODS];
  if (!methods.includes(request.method) && !allowsAny(methods, request))
    return `CORS: the server does not allow ${request.method}`;
  const names = listIn(headers, 'access-control-allow-headers').map((name) => name.toLowerCase());
  const refused = unsafeKeys(request).find(
    (key) => !names.includes(key) && (key === 'authorization' || !allowsAny(names, request)),
  );
  return refused === undefined
    ? faultOfResponse(request, response)
    : `CORS: the server does not allow the header ${refused}`;
}

/** What the page sees of a response: https://fetch.spec.whatwg.org/#concept-filtered-response */
function filter(request, response) {
  const { type, headers } = response;
  if (type.startsWith('opaque')) {
    return Object.assign(new ResponseState(0, '', new HeaderList(), null), {
      type,
      href: type === 'opaque' ? '' : response.href,
    });
  }
  const exposed = [
    ...listIn(headers, 'access-control-expose-headers').map((name) => name.toLowerCase()),
    ...ALWAYS_EXPOSED,
  ];
  for (const key of keysOf(headers)) {
    if (/^set-cookie2?$/.test(key) || (type === 'cors' && !exposed.includes(key) && !allowsAny(exposed, request)))
      headers.delete(key);
  }
  return response;
}

module.exports = { faultOfPreflight, faultOfResponse, filter, outgoingRequest, preflightFor };
