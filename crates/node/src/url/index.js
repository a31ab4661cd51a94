// node:url.

const { URL } = require('runtime/url');
const { exportLazily } = require('runtime/interface');
const { fileURLToPath, fileURLToPathBuffer, pathToFileURL } = require('node/url/file');
const binding = native('url');

const errors = () => require('runtime/errors');
const legacy = () => require('node/url/legacy');

function formatWhatwg(url, options) {
  if (options) require('runtime/validate').validateObject(options, 'options');
  const copy = new URL(url.href);
  if (!(options?.fragment ?? true)) copy.hash = '';
  if (!(options?.search ?? true)) copy.search = '';
  if (!(options?.auth ?? true)) Object.assign(copy, { username: '', password: '' });
  const { href, hostname, username, password, protocol } = copy;
  if (!options?.unicode || hostname === '') return href;
  const hostStart = username || password ? href.indexOf('@') + 1 : protocol.length + 2;
  return (
    href.slice(0, hostStart) + (binding.domainToUnicode(hostname) || hostname) + href.slice(hostStart + hostname.length)
  );
}

function format(url, options) {
  if (typeof url === 'string') return legacy().parse(url).format();
  if (typeof url !== 'object' || url === null) throw errors().invalidArgType('urlObject', ['Object', 'string'], url);
  return url instanceof URL ? formatWhatwg(url, options) : legacy().Url.prototype.format.call(url);
}

function urlToHttpOptions(url) {
  if (typeof url !== 'object' || url === null) throw errors().invalidArgType('url', 'Object', url);
  const { protocol, hostname, port, username, password, pathname, search, hash, href } = url;
  const options = {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.[0] === '[' ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
  };
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

module.exports = {
  parse: (url, parseQueryString, slashesDenoteHost) => legacy().parse(url, parseQueryString, slashesDenoteHost),
  resolve: (base, reference) => legacy().parse(base, false, true).resolve(reference),
  resolveObject: (base, reference) => (base ? legacy().parse(base, false, true).resolveObject(reference) : reference),
  format,
  URL,
  URLPattern: function URLPattern() {
    throw errors().notImplemented('URLPattern');
  },
  domainToASCII(domain) {
    if (arguments.length === 0) throw errors().missingArgs('domain');
    return binding.domainToAscii(`${domain}`);
  },
  domainToUnicode(domain) {
    if (arguments.length === 0) throw errors().missingArgs('domain');
    return binding.domainToUnicode(`${domain}`);
  },
  pathToFileURL,
  fileURLToPath,
  fileURLToPathBuffer,
  urlToHttpOptions,
};
exportLazily(module.exports, {
  'node/url/legacy': ['Url'],
  'runtime/url/params': ['URLSearchParams'],
});
