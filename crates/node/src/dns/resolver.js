// dns.Resolver, in its callback and promise forms: it asks name servers directly.

const { codedError, invalidArgValue } = require('runtime/errors');
const { ipVersion } = require('runtime/socket/address');
const { validateArray, validateFunction, validateInt32, validateString, validateUint32 } = require('runtime/validate');
const { Exchange } = require('node/dns/exchange');
const { QUERY_METHODS } = require('node/dns/exports');
const { reverseName, shapeAnswers, TYPE_NUMBERS } = require('node/dns/records');
const { invalidAddress } = require('node/net/arguments');

const { canonicalAddress } = native('socket');

const DNS_PORT = 53;
const DEFAULT_TIMEOUT_MS = 2000;

const kSettings = Symbol('settings');
const kExchanges = Symbol('exchanges');

function systemServers() {
  let text = '';
  try {
    text = require('node/fs').readFileSync('/etc/resolv.conf', 'utf8');
  } catch {
    // Without the file, the convention is a server on this machine.
  }
  const listed = Array.from(text.matchAll(/^\s*nameserver\s+([^\s#;]+)/gm), (match) => match[1]).filter(ipVersion);
  return (listed.length > 0 ? listed : ['127.0.0.1']).map((address) => ({ address, port: DNS_PORT }));
}

/** Reads `address`, `address:port` or `[address]:port`. */
function serverOf(text, index) {
  validateString(text, `servers[${index}]`);
  const [, address = text, port] = (ipVersion(text) === 0 && /^\[?(.+?)\]?(?::(\d+))?$/.exec(text)) || [];
  if (ipVersion(address) === 0 || port > 0xffff) throw invalidAddress(text);
  return { address: canonicalAddress(address), port: Number(port) || DNS_PORT };
}

function showServer({ address, port }) {
  if (port === DNS_PORT) return address;
  return ipVersion(address) === 6 ? `[${address}]:${port}` : `${address}:${port}`;
}

function queryError(code, syscall, hostname) {
  const error = new Error(`${syscall} ${code}${hostname ? ` ${hostname}` : ''}`);
  return Object.assign(error, { errno: undefined, code, syscall }, hostname ? { hostname } : null);
}

class BaseResolver {
  constructor(options) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = { ...options };
    validateInt32(timeout, 'options.timeout', -1);
    validateInt32(tries, 'options.tries', 1);
    validateUint32(maxTimeout, 'options.maxTimeout');
    this[kExchanges] = new Set();
    this[kSettings] = {
      servers: systemServers(),
      localAddresses: {},
      timeout: timeout === -1 ? DEFAULT_TIMEOUT_MS : timeout,
      maxTimeout: maxTimeout || Infinity,
      tries,
    };
  }

  cancel() {
    for (const exchange of this[kExchanges]) exchange.cancel();
  }

  getServers() {
    return this[kSettings].servers.map(showServer);
  }

  setServers(servers) {
    validateArray(servers, 'servers');
    const parsed = servers.flatMap(serverOf);
    if (this[kExchanges].size > 0) {
      const message = `c-ares failed to set servers: "There are pending queries." [${servers}]`;
      throw codedError(Error, 'ERR_DNS_SET_SERVERS_FAILED', message);
    }
    this[kSettings].servers = parsed;
  }

  setLocalAddress(first, second) {
    validateString(first, 'ipv4');
    if (second !== undefined) validateString(second, 'ipv6');
    const refuse = (message) => codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
    const localAddresses = {};
    for (const address of second === undefined ? [first] : [first, second]) {
      const version = ipVersion(address);
      if (version === 0) throw refuse('Invalid IP address.');
      if (version in localAddresses) throw refuse(`Cannot specify two IPv${version} addresses.`);
      localAddresses[version] = address;
    }
    this[kSettings].localAddresses = localAddresses;
  }
}

/** `subject` and `syscall` are for the error. */
function ask(resolver, { name, type, wantsTtl, subject, syscall }, callback) {
  const exchange = new Exchange(resolver[kSettings], name, TYPE_NUMBERS[type], (failure, records) => {
    resolver[kExchanges].delete(exchange);
    const answer = failure ? undefined : shapeAnswers(type, records, wantsTtl);
    if (answer === undefined) callback(queryError(failure ?? 'ENODATA', syscall, subject));
    else callback(null, answer);
  });
  resolver[kExchanges].add(exchange);
}

function forwardQuestion(name, type, options) {
  validateString(name, 'name');
  const syscall = `query${type[0]}${type.slice(1).toLowerCase()}`;
  return { name, type, wantsTtl: Boolean(options?.ttl), subject: name, syscall };
}

function reverseQuestion(address) {
  validateString(address, 'name');
  if (ipVersion(address) === 0) throw Object.assign(queryError('EINVAL', 'getHostByAddr', address), { errno: -22 });
  return { name: reverseName(address), type: 'PTR', subject: address, syscall: 'getHostByAddr' };
}

function typeOf(rrtype) {
  validateString(rrtype, 'rrtype');
  if (!Object.hasOwn(TYPE_NUMBERS, rrtype)) throw invalidArgValue('rrtype', rrtype);
  return rrtype;
}

function askWithCallback(resolver, question, callback) {
  validateFunction(callback, 'callback');
  ask(resolver, question, callback);
  return {};
}

function askWithPromise(resolver, question) {
  return new Promise((resolve, reject) => {
    ask(resolver, question, (error, answer) => (error ? reject(error) : resolve(answer)));
  });
}

const CallbackResolver = class Resolver extends BaseResolver {
  resolve(name, rrtype, callback) {
    if (typeof rrtype === 'function') return this.resolve(name, 'A', rrtype);
    return askWithCallback(this, forwardQuestion(name, typeOf(rrtype)), callback);
  }

  reverse(address, callback) {
    return askWithCallback(this, reverseQuestion(address), callback);
  }
};

const PromiseResolver = class Resolver extends BaseResolver {
  resolve(name, rrtype = 'A') {
    return askWithPromise(this, forwardQuestion(name, typeOf(rrtype)));
  }

  reverse(address) {
    return new Promise((resolve) => resolve(askWithPromise(this, reverseQuestion(address))));
  }
};

for (const [method, type] of Object.entries(QUERY_METHODS)) {
  CallbackResolver.prototype[method] = function (name, options, callback) {
    return askWithCallback(this, forwardQuestion(name, type, options), callback ?? options);
  };
  PromiseResolver.prototype[method] = function (name, options) {
    return askWithPromise(this, forwardQuestion(name, type, options));
  };
}

let defaults = null;

/** New ones, so that queries under way are left alone. */
function setDefaultServers(servers) {
  const created = { CallbackResolver: new CallbackResolver(), PromiseResolver: new PromiseResolver() };
  for (const resolver of Object.values(created)) resolver.setServers(servers);
  defaults = created;
}

function defaultResolver(className) {
  defaults ??= { CallbackResolver: new CallbackResolver(), PromiseResolver: new PromiseResolver() };
  return defaults[className];
}

module.exports = { CallbackResolver, defaultResolver, PromiseResolver, setDefaultServers };
