// URL (https://url.spec.whatwg.org/#url-class). The parser gives only the serialized URL: in that form each delimiter
// has one meaning, so the parts are found with a few searches, and only when one is asked for.

const { defineInterface } = require('runtime/interface');
const binding = native('url');

const errors = () => require('runtime/errors');

/** Lets `URL.parse` skip the constructor's parsing. */
const ALREADY_PARSED = Symbol('parsed');

/** The parts that have a setter. The positions are the numbers that `binding.withPart` takes. */
const PARTS = ['protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];

function invalidUrl(input, base) {
  const error = errors().codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL');
  return Object.assign(error, base === undefined ? { input } : { input, base });
}

function indexBefore(text, character, start, end) {
  const index = text.indexOf(character, start);
  return index === -1 || index > end ? end : index;
}

const optionalText = (value) => (value === undefined ? undefined : `${value}`);

class URL {
  #href;
  /** Where each part starts, its delimiter included. `#protocolEnd` is 0 until they have been found. */
  #protocolEnd = 0;
  #hostStart = 0;
  #portStart = 0;
  #pathStart = 0;
  #searchStart = 0;
  #hashStart = 0;
  #searchParams = null;
  /** The parameters have changed since `#href` was made. Catching up late keeps a run of appends linear. */
  #isStale = false;

  constructor(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    const text = `${input}`;
    const baseText = base === ALREADY_PARSED ? base : optionalText(base);
    this.#href = base === ALREADY_PARSED ? text : binding.parse(text, baseText);
    if (!this.#href) throw invalidUrl(text, baseText);
  }

  static parse(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    const href = binding.parse(`${input}`, optionalText(base));
    return href ? new URL(href, ALREADY_PARSED) : null;
  }

  static canParse(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    return binding.canParse(`${input}`, optionalText(base));
  }

  static createObjectURL(blob) {
    return require('runtime/blob').createObjectURL(blob);
  }

  static revokeObjectURL(url) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    require('runtime/blob').revokeObjectURL(`${url}`);
  }

  #current() {
    if (this.#isStale) {
      this.#isStale = false;
      const query = require('runtime/url/params').serializeParams(this.#searchParams);
      this.#href = binding.withPart(this.#href, PARTS.indexOf('search'), query);
      this.#protocolEnd = 0;
    }
    return this.#href;
  }

  /** The serialized URL, with the starts of its parts up to date. */
  #located() {
    const href = this.#current();
    if (this.#protocolEnd !== 0) return href;
    const protocolEnd = href.indexOf(':') + 1;
    this.#protocolEnd = protocolEnd;
    this.#hashStart = indexBefore(href, '#', protocolEnd, href.length);
    this.#searchStart = indexBefore(href, '?', protocolEnd, this.#hashStart);
    if (href.startsWith('//', protocolEnd)) {
      const pathStart = indexBefore(href, '/', protocolEnd + 2, this.#searchStart);
      const at = indexBefore(href, '@', protocolEnd, pathStart);
      const hostStart = at === pathStart ? protocolEnd + 2 : at + 1;
      this.#hostStart = hostStart;
      this.#portStart = indexBefore(
        href,
        ':',
        href[hostStart] === '[' ? href.indexOf(']', hostStart) : hostStart,
        pathStart,
      );
      this.#pathStart = pathStart;
    } else {
      // `/.` stands before a path that would otherwise read as a host.
      this.#pathStart = href.startsWith('/.//', protocolEnd) ? protocolEnd + 2 : protocolEnd;
      this.#hostStart = this.#pathStart;
      this.#portStart = this.#pathStart;
    }
    return href;
  }

  #credentials() {
    return this.#located()
      .slice(this.#protocolEnd + 2, this.#hostStart - 1)
      .split(':');
  }

  #replace(href, changesSearch) {
    this.#href = href;
    this.#protocolEnd = 0;
    this.#isStale = false;
    if (changesSearch && this.#searchParams !== null)
      require('runtime/url/params').resetParams(this.#searchParams, this.search);
  }

  #set(part, value) {
    const text = `${value}`;
    this.#replace(binding.withPart(this.#current(), PARTS.indexOf(part), text), part === 'search');
  }

  toString() {
    return this.#current();
  }

  get href() {
    return this.#current();
  }

  set href(value) {
    const text = `${value}`;
    const href = binding.parse(text, undefined);
    if (!href) throw invalidUrl(text);
    this.#replace(href, true);
  }

  get origin() {
    const href = this.#located();
    if (!href.startsWith('http:') && !href.startsWith('https:')) return binding.origin(href);
    return href.slice(0, this.#protocolEnd + 2) + href.slice(this.#hostStart, this.#pathStart);
  }

  get protocol() {
    return this.#located().slice(0, this.#protocolEnd);
  }

  set protocol(value) {
    this.#set('protocol', value);
  }

  get username() {
    return this.#credentials()[0];
  }

  set username(value) {
    this.#set('username', value);
  }

  get password() {
    return this.#credentials()[1] ?? '';
  }

  set password(value) {
    this.#set('password', value);
  }

  get host() {
    return this.#located().slice(this.#hostStart, this.#pathStart);
  }

  set host(value) {
    this.#set('host', value);
  }

  get hostname() {
    return this.#located().slice(this.#hostStart, this.#portStart);
  }

  set hostname(value) {
    this.#set('hostname', value);
  }

  get port() {
    return this.#located().slice(this.#portStart + 1, this.#pathStart);
  }

  set port(value) {
    this.#set('port', value);
  }

  get pathname() {
    return this.#located().slice(this.#pathStart, this.#searchStart);
  }

  set pathname(value) {
    this.#set('pathname', value);
  }

  get search() {
    const search = this.#located().slice(this.#searchStart, this.#hashStart);
    return search.length > 1 ? search : '';
  }

  set search(value) {
    this.#set('search', value);
  }

  get searchParams() {
    this.#searchParams ??= require('runtime/url/params').linkedParams(this.search, () => {
      this.#isStale = true;
    });
    return this.#searchParams;
  }

  get hash() {
    const hash = this.#located().slice(this.#hashStart);
    return hash.length > 1 ? hash : '';
  }

  set hash(value) {
    this.#set('hash', value);
  }

  toJSON() {
    return this.#current();
  }
}

const SHOWN = ['href', 'origin', ...PARTS.slice(0, -1), 'searchParams', 'hash'];
defineInterface(URL, (url) => Object.fromEntries(SHOWN.map((name) => [name, url[name]])));

module.exports = {
  URL,
  get URLSearchParams() {
    return require('runtime/url/params').URLSearchParams;
  },
};
