// `url.parse` and its Url objects, which predate the URL standard and follow no specification but Node's habits.

const { validateString } = require('runtime/validate');

const querystring = () => require('node/querystring');
const errors = () => require('runtime/errors');

const SLASHED_PROTOCOL = /^(?:https?|ftp|gopher|file|wss?):$/;
const PLAIN_PATH = /^\/\/?(?!\/)[^\s#@]*$/;
const SURROUNDING_SPACE = /^[\0- \u00a0\ufeff]+|(?<![\0- \u00a0\ufeff])[\0- \u00a0\ufeff]+$/g;
const HOST_END = /[ "%';<>\\^`{|}]|$/;
const ESCAPED = /[\t\n\r "'<>\\^`{|}]/g;
const MAX_HOSTNAME_LENGTH = 255;

const isSlashed = (protocol) => SLASHED_PROTOCOL.test(protocol);
const isBracketed = (hostname) => hostname[0] === '[' && hostname.at(-1) === ']';
const percentEncode = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

function Url() {
  this.protocol = null;
  this.slashes = null;
  this.auth = null;
  this.host = null;
  this.port = null;
  this.hostname = null;
  this.hash = null;
  this.search = null;
  this.query = null;
  this.pathname = null;
  this.path = null;
  this.href = null;
}

/** Refuses a name that could be mistaken for another host once it is normalized. */
function normalizeHostname(hostname, input) {
  if (hostname === '' || hostname.length > MAX_HOSTNAME_LENGTH) return '';
  const lowered = hostname.toLowerCase();
  const isAddress = isBracketed(hostname);
  const normal =
    isAddress || (/^[a-z0-9.-]+$/.test(lowered) && !lowered.includes('xn--'))
      ? lowered
      : native('url').idnaToAscii(lowered);
  if (normal !== '' && !/[\0\t\n\r #%/<>?@\\^|]/.test(normal) && (isAddress || !/[:[\]]/.test(normal))) return normal;
  throw Object.assign(errors().codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input });
}

/** Fills in the credentials, host and port from the start of `text`, and returns the rest. */
function takeAuthority(url, text, input) {
  const end = text.search(/[#/?]|$/);
  const authority = text.slice(0, end).replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at !== -1) url.auth = decodeURIComponent(authority.slice(0, at));
  const afterAuth = authority.slice(at + 1);
  const hostEnd = afterAuth.search(HOST_END);
  url.host = afterAuth.slice(0, hostEnd);
  url.parseHost();
  const written = url.hostname ?? '';
  const isAddress = isBracketed(written);
  if (!isAddress && written.includes(':')) throw errors().invalidArgValue('url', 'Invalid port in url', input);
  const hostname = normalizeHostname(written, input);
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = isAddress ? hostname.slice(1, -1) : hostname;
  const rest = afterAuth.slice(hostEnd) + text.slice(end);
  return isAddress && rest[0] !== '/' ? `/${rest}` : rest;
}

/** Fills in everything after the authority. */
function takeResource(url, text, parseQueryString) {
  const hashStart = text.indexOf('#');
  const resource = hashStart === -1 ? text : text.slice(0, hashStart);
  const searchStart = resource.indexOf('?');
  if (hashStart !== -1) url.hash = text.slice(hashStart);
  if (searchStart !== -1) {
    url.search = resource.slice(searchStart);
    url.query = resource.slice(searchStart + 1);
  }
  if (parseQueryString) url.query = querystring().parse(url.query);
  const pathname = searchStart === -1 ? resource : resource.slice(0, searchStart);
  url.pathname = pathname || (url.hostname && isSlashed(url.protocol) ? '/' : null);
  url.path = (url.pathname ?? '') + (url.search ?? '') || null;
}

function formatAuthority({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const credentials = auth ? `${querystring().escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return credentials + host;
  const name = hostname.includes(':') && !isBracketed(hostname) ? `[${hostname}]` : hostname;
  return `${credentials}${name}${port ? `:${port}` : ''}`;
}

const prefixed = (prefix, text) => (!text || text[0] === prefix ? text || '' : prefix + text);

Object.assign(Url.prototype, {
  parse(input, parseQueryString, slashesDenoteHost) {
    validateString(input, 'url');
    let rest = input.replace(SURROUNDING_SPACE, '');
    if (rest.includes('\\')) rest = rest.replace(/^[^?#]*/, (head) => head.replaceAll('\\', '/'));
    // A server's request targets come this way, and are left unescaped.
    if (!slashesDenoteHost && PLAIN_PATH.test(rest.includes('@') ? rest.replace(/(?<=\?.*)@/g, '') : rest)) {
      takeResource(this, rest, parseQueryString);
      this.href = rest;
      return this;
    }
    const scheme = /^[a-z0-9.+-]+:/i.exec(rest)?.[0] ?? '';
    if (scheme) this.protocol = scheme.toLowerCase();
    rest = rest.slice(scheme.length);
    if (this.protocol !== 'javascript:') {
      if (rest.startsWith('//') && (scheme || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest))) {
        this.slashes = true;
        rest = rest.slice(2);
      }
      if (this.slashes || (scheme && !isSlashed(scheme))) rest = takeAuthority(this, rest, input);
      rest = rest.replace(ESCAPED, percentEncode);
    }
    takeResource(this, rest, parseQueryString);
    this.href = this.format();
    return this;
  },

  format() {
    const { query, slashes } = this;
    const protocol = this.protocol ? this.protocol.replace(/:?$/, ':') : '';
    const search = this.search || (typeof query === 'object' && query !== null ? querystring().stringify(query) : '');
    const authority = formatAuthority(this);
    const pathname = (this.pathname || '').replace(/[#?]/g, percentEncode);
    const hasSlashes = slashes || (authority && isSlashed(protocol));
    const location = hasSlashes
      ? `//${authority}${prefixed('/', pathname)}`
      : `${protocol === 'file:' ? '//' : authority}${pathname}`;
    return protocol + location + prefixed('?', search).replaceAll('#', '%23') + prefixed('#', this.hash);
  },

  resolve(reference) {
    return this.resolveObject(parse(reference, false, true)).format();
  },

  resolveObject(reference) {
    const parsed = typeof reference === 'string' ? new Url().parse(reference, false, true) : reference;
    const target = Object.assign(new Url(), require('node/url/resolve')(this, parsed));
    target.href = target.format();
    return target;
  },

  parseHost() {
    const [, hostname, port] = /^(.*?)(?::(\d*))?$/s.exec(this.host);
    if (port) this.port = port;
    if (hostname) this.hostname = hostname;
  },
});

function parse(url, parseQueryString, slashesDenoteHost) {
  return url instanceof Url ? url : new Url().parse(url, parseQueryString, slashesDenoteHost);
}

module.exports = { Url, isSlashed, parse };
