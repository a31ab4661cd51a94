// Arguments and options that sockets, servers and name lookups have in common.

const { codedError, describeType, invalidArgType, invalidArgValue } = require('runtime/errors');
const { validateInt32, validateNumber, validateString } = require('runtime/validate');
const { hasOption, optionValues } = require('node/process/options');

const SHORTEST_ATTEMPT_MS = 10;

const defaults = {
  autoSelectFamily: !hasOption('--no-network-family-autoselection'),
  attemptTimeout: Number(optionValues('--network-family-autoselection-attempt-timeout').at(-1)) || 500,
};

/** A string that is not a port number. */
const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/** Reads `(options | path | port, host?, callback?)` as `[options, callback | null]`. */
function normalizeArguments(args) {
  const first = args[0];
  const last = args[args.length - 1];
  const callback = typeof last === 'function' ? last : null;
  if (args.length === 0) return [{}, null];
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (isPath(first)) return [{ path: first }, callback];
  return [typeof args[1] === 'string' ? { port: first, host: args[1] } : { port: first }, callback];
}

function portOf(value, name = 'Port', lowest = 0) {
  const isNumeric = typeof value === 'number' || (typeof value === 'string' && value.trim() !== '');
  if (isNumeric && Number.isInteger(+value) && value >= lowest && value <= 0xffff) return value | 0;
  const message = `${name} should be ${lowest > 0 ? '>' : '>='} 0 and < 65536. Received ${describeType(value)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

function attemptTimeoutOf(value, name) {
  validateInt32(value, name, 1);
  return Math.max(value, SHORTEST_ATTEMPT_MS);
}

function validateHost(host, name) {
  validateString(host, name);
  if (host.includes('\0')) throw invalidArgValue(name, host, 'must be a string without null bytes');
}

/** The `keepAliveInitialDelay` option, in milliseconds. */
function keepAliveDelayOf(options) {
  const delay = options.keepAliveInitialDelay;
  if (delay === undefined) return 0;
  validateNumber(delay, 'options.keepAliveInitialDelay');
  return Math.max(delay, 0);
}

function blockListOf(options, name = 'blockList') {
  const blockList = options[name];
  if (blockList && !require('node/net/blocklist').BlockList.isBlockList(blockList)) {
    throw invalidArgType(`options.${name}`, 'net.BlockList', blockList);
  }
  return blockList;
}

const invalidAddress = (address) => codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);

/** Calls `listener` once `signal` is aborted, unless `emitter` has closed by then. */
function onAbortUntilClose(signal, emitter, listener) {
  if (signal.aborted) return process.nextTick(listener);
  emitter.once('close', require('runtime/event/on-abort').onAbort(signal, listener));
}

module.exports = {
  attemptTimeoutOf,
  blockListOf,
  defaults,
  invalidAddress,
  isPath,
  keepAliveDelayOf,
  normalizeArguments,
  onAbortUntilClose,
  portOf,
  validateHost,
};
