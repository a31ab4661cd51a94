// node:dns/promises

const { missingArgs } = require('runtime/errors');
const { ERROR_CODES, exportDefaultResolver } = require('node/dns/exports');
const { lookupRequestOf, resultOrder, startLookup, startServiceLookup } = require('node/dns/lookup');

function lookup(hostname, options) {
  const request = lookupRequestOf(hostname, options);
  return new Promise((resolve, reject) => {
    startLookup(request, (error, entries) => (error ? reject(error) : resolve(request.all ? entries : entries[0])));
  });
}

function lookupService(address, port) {
  if (arguments.length !== 2) throw missingArgs('address', 'port');
  const { promise, resolve, reject } = Promise.withResolvers();
  startServiceLookup(address, port, (error, hostname, service) => {
    if (error) reject(error);
    else resolve({ hostname, service });
  });
  return promise;
}

Object.assign(exports, { lookup, lookupService }, resultOrder, ERROR_CODES);
exportDefaultResolver(exports, 'PromiseResolver');
