// Lookups through the system's resolver, which run on the pool.

const { invalidArgType, invalidArgValue } = require('runtime/errors');
const { ipVersion, lookupEndpoint, lookupHost } = require('runtime/socket/address');
const { validateBoolean, validateFunction, validateNumber, validateOneOf } = require('runtime/validate');
const { portOf, validateHost } = require('node/net/arguments');
const { optionValues } = require('node/process/options');

const HINTS = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
const FAMILIES = [0, 4, 6];
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];

let defaultOrder = optionValues('--dns-result-order').findLast((order) => ORDERS.includes(order)) ?? 'verbatim';

const resultOrder = {
  getDefaultResultOrder: () => defaultOrder,
  setDefaultResultOrder(order) {
    validateOneOf(order, 'dnsOrder', ORDERS);
    defaultOrder = order;
  },
};

function readOptions(request, { hints, family, all, verbatim, order }) {
  if (hints != null) {
    validateNumber(hints, 'options.hints');
    request.hints = hints >>> 0;
    if (hints & ~(HINTS.ADDRCONFIG | HINTS.ALL | HINTS.V4MAPPED)) throw invalidArgValue('hints', request.hints);
  }
  if (family != null) {
    request.family = family === 'IPv4' ? 4 : family === 'IPv6' ? 6 : family;
    validateOneOf(request.family, 'options.family', FAMILIES);
  }
  if (all != null) {
    validateBoolean(all, 'options.all');
    request.all = all;
  }
  if (verbatim != null) {
    validateBoolean(verbatim, 'options.verbatim');
    request.order = verbatim ? 'verbatim' : 'ipv4first';
  }
  if (order != null) {
    validateOneOf(order, 'options.order', ORDERS);
    request.order = order;
  }
}

/** `checkCallback` runs at the point where Node checks that argument. */
function lookupRequestOf(hostname, options, checkCallback) {
  if (hostname) validateHost(hostname, 'hostname');
  if (options !== undefined && typeof options !== 'number' && typeof options !== 'object') {
    throw invalidArgType('options', ['integer', 'object'], options);
  }
  checkCallback?.();
  const request = { hostname, family: 0, hints: 0, all: false, order: defaultOrder };
  if (typeof options === 'number') {
    validateOneOf(options, 'family', FAMILIES);
    request.family = options;
  } else if (options) readOptions(request, options);
  return request;
}

const entryOf = (address) => ({ address, family: ipVersion(address) });

/** Calls `callback(error)` or `callback(null, entries)`, where there is at least one entry. */
function startLookup({ hostname, family, hints, order }, callback) {
  if (!hostname) throw invalidArgValue('hostname', hostname, 'must be a non-empty string');
  if (ipVersion(hostname) !== 0) return process.nextTick(callback, null, [entryOf(hostname)]);
  lookupHost(hostname, family, hints, (error, addresses) => {
    if (error) return callback(error);
    const entries = addresses.map(entryOf);
    if (order !== 'verbatim') entries.sort((a, b) => (order === 'ipv4first' ? 1 : -1) * (a.family - b.family));
    callback(null, entries);
  });
}

function startServiceLookup(address, port, callback) {
  if (ipVersion(`${address}`) === 0) throw invalidArgValue('address', address);
  const portNumber = portOf(port);
  validateFunction(callback, 'callback');
  lookupEndpoint(`${address}`, portNumber, callback);
}

module.exports = { HINTS, lookupRequestOf, resultOrder, startLookup, startServiceLookup };
