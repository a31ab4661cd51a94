// node:dns. The resolver loads only when a query is made, since most programs only connect by name.

const { missingArgs } = require('runtime/errors');
const { validateFunction } = require('runtime/validate');
const { ERROR_CODES, exportDefaultResolver } = require('node/dns/exports');
const { HINTS, lookupRequestOf, resultOrder, startLookup, startServiceLookup } = require('node/dns/lookup');

function lookup(hostname, options, callback) {
  if (typeof options === 'function') return lookup(hostname, undefined, options);
  const request = lookupRequestOf(hostname, options, () => validateFunction(callback, 'callback'));
  startLookup(request, (error, entries) => {
    if (error) callback(error);
    else if (request.all) callback(null, entries);
    else callback(null, entries[0].address, entries[0].family);
  });
  return {};
}

function lookupService(address, port, callback) {
  if (arguments.length !== 3) throw missingArgs('address', 'port', 'callback');
  startServiceLookup(address, port, callback);
  return {};
}

for (const [call, name] of [
  [lookup, 'lookup'],
  [lookupService, 'lookupService'],
]) {
  const value = (...args) => require('node/dns/promises')[name](...args);
  Object.defineProperty(call, Symbol.for('nodejs.util.promisify.custom'), { value });
}

Object.assign(exports, { lookup, lookupService }, resultOrder, HINTS, ERROR_CODES);
exportDefaultResolver(exports, 'CallbackResolver');
Object.defineProperty(exports, 'promises', {
  enumerable: true,
  configurable: true,
  get: () => require('node/dns/promises'),
});
