// What node:dns and node:dns/promises both export.

const ERROR_NAMES =
  'NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT EOF FILE ' +
  'NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED';
const ERROR_CODES = Object.fromEntries(
  ERROR_NAMES.split(' ').map((name) => [name, name === 'EOF' ? name : `E${name}`]),
);

/** The record type that each query method asks for. */
const QUERY_METHODS = {
  resolve4: 'A',
  resolve6: 'AAAA',
  resolveAny: 'ANY',
  resolveCaa: 'CAA',
  resolveCname: 'CNAME',
  resolveMx: 'MX',
  resolveNaptr: 'NAPTR',
  resolveNs: 'NS',
  resolvePtr: 'PTR',
  resolveSoa: 'SOA',
  resolveSrv: 'SRV',
  resolveTlsa: 'TLSA',
  resolveTxt: 'TXT',
};

/** Adds `Resolver`, and its methods as functions that use the default resolver. */
function exportDefaultResolver(target, className) {
  const resolvers = () => require('node/dns/resolver');
  const set = (value) => Object.defineProperty(target, 'Resolver', { value, writable: true }).Resolver;
  Object.defineProperty(target, 'Resolver', {
    enumerable: true,
    configurable: true,
    get: () => set(resolvers()[className]),
    set,
  });
  target.setServers = (servers) => resolvers().setDefaultServers(servers);
  for (const name of ['getServers', 'resolve', 'reverse', ...Object.keys(QUERY_METHODS)]) {
    target[name] = (...args) =>
      resolvers()
        .defaultResolver(className)
        [name](...args);
  }
}

module.exports = { ERROR_CODES, exportDefaultResolver, QUERY_METHODS };
