// The head that fetch sends for a request: the program's headers among the defaults, in Node's order.

const { withoutFragment } = require('runtime/fetch/idl');
const { isFieldValue } = require('runtime/http/syntax');

const errors = () => require('runtime/fetch/errors');

const METHODS_WITH_CONTENT = ['POST', 'PUT', 'PATCH', 'QUERY', 'PROPFIND', 'PROPPATCH'];
const REFUSED_HEADERS = ['transfer-encoding', 'keep-alive', 'upgrade', 'expect'];
const COMPUTED_HEADERS = ['host', 'connection', 'content-length', 'sec-fetch-mode'];

/** The size of the body, or null if it is to be sent in chunks. */
function sizeOf({ body, headers }) {
  const declared = headers.get('content-length');
  if (declared !== null && !/^\d{1,15}$/.test(declared)) throw errors().invalidHeader('content-length');
  if (body === null) return 0;
  if (!body.isReplayable) return declared === null ? null : Number(declared);
  const size = body.source.size ?? body.source.length;
  if (declared !== null && Number(declared) !== size) throw errors().lengthMismatch();
  return size;
}

/** https://w3c.github.io/webappsec-referrer-policy/#determine-requests-referrer */
function referrerOf({ referrer, referrerPolicy, url }) {
  if (!referrer.startsWith('http')) return null;
  const source = new url.constructor(referrer);
  const origin = `${source.origin}/`;
  const whole = source.origin + source.pathname + source.search;
  const isSameOrigin = source.origin === url.origin;
  const isDowngrade = source.protocol === 'https:' && url.protocol !== 'https:';
  switch (referrerPolicy) {
    case 'no-referrer':
      return null;
    case 'unsafe-url':
      return whole;
    case 'origin':
      return origin;
    case 'same-origin':
      return isSameOrigin ? whole : null;
    case 'origin-when-cross-origin':
      return isSameOrigin ? whole : origin;
    case 'no-referrer-when-downgrade':
      return isDowngrade ? null : whole;
    case 'strict-origin':
      return isDowngrade ? null : origin;
    default:
      return isSameOrigin ? whole : isDowngrade ? null : origin;
  }
}

function ownLines(headers) {
  let lines = '';
  for (const [key, { name, value }] of headers.entries) {
    if (REFUSED_HEADERS.includes(key)) throw errors().invalidHeader(key);
    if (!isFieldValue(value, false)) throw errors().invalidHeader(name);
    if (!COMPUTED_HEADERS.includes(key)) lines += `${name}: ${value}\r\n`;
  }
  return lines;
}

function defaultLines(request, isSecure) {
  const { headers, cache } = request;
  const line = (key, value) => (value === null || headers.has(key) ? '' : `${key}: ${value}\r\n`);
  const skipsCaches = cache === 'no-store' || cache === 'reload';
  const codings = isSecure ? 'br, gzip, deflate, zstd' : 'gzip, deflate';
  return (
    line('accept', '*/*') +
    line('accept-language', '*') +
    line('referer', referrerOf(request)) +
    `sec-fetch-mode: ${request.mode}\r\n` +
    line('user-agent', 'node') +
    line('pragma', skipsCaches ? 'no-cache' : null) +
    line('cache-control', skipsCaches ? 'no-cache' : cache === 'no-cache' ? 'max-age=0' : null) +
    line('accept-encoding', headers.has('range') ? 'identity' : codings)
  );
}

/** Returns `{ text, bodySize, keepsAlive }`, or throws the reason why the request cannot be sent. */
function composeHead(request) {
  const { method, headers, url } = request;
  // Some servers answer HEAD with a body, which would be read as the next response.
  const connection = headers.get('connection')?.toLowerCase() ?? (method === 'HEAD' ? 'close' : 'keep-alive');
  if (connection !== 'keep-alive' && connection !== 'close') throw errors().invalidHeader('connection');
  const href = withoutFragment(url.href);
  const target = href.slice(href.indexOf('/', 'https://'.length));
  let text = `${method} ${target} HTTP/1.1\r\nhost: ${url.host}\r\nconnection: ${connection}\r\n`;
  if (headers.entries.size > 0) text += ownLines(headers);
  text += defaultLines(request, href.startsWith('https'));
  const bodySize = sizeOf(request);
  if (bodySize === null) text += 'transfer-encoding: chunked\r\n';
  else if (bodySize > 0 || METHODS_WITH_CONTENT.includes(method)) text += `content-length: ${bodySize}\r\n`;
  return { text: `${text}\r\n`, bodySize, keepsAlive: connection === 'keep-alive' };
}

module.exports = { composeHead };
