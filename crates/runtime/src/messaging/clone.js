// Structured cloning: the engine copies the language's own values, and this file adds ports and other host objects.
//
// To make a class cloneable, have it extend `HostObject`, and give it a `[recipe]()` method that returns
// `[moduleId, exportName, data]`: the copy is `require(moduleId)[exportName](data)`, with `data` cloned.
// With a `[detach]()` method it can be transferred too: `[recipe](true)` is called, and `[detach]()` once all is copied.

const natives = native('messaging');
const { classOf } = native('introspect');

const recipe = Symbol('recipe');
const detach = Symbol('detach');
/** Each port's `Link`. */
const transferablePorts = new WeakMap();
const untransferable = new WeakSet();
const checks = { beforeCloning: undefined };
const NO_PORTS = Object.freeze([]);

/** A base class whose instances are never cloned as plain objects. */
function HostObject() {
  return natives.hostObject(new.target.prototype);
}
HostObject.prototype = Object.prototype;

function cloneError(message) {
  const { DOMException } = require('runtime/exception');
  return new DOMException(message, 'DataCloneError');
}

function refuse(object) {
  if (typeof object === 'function')
    throw cloneError(`${Function.prototype.toString.call(object)} could not be cloned.`);
  if (!transferablePorts.has(object)) throw cloneError(`#<${classOf(object)}> could not be cloned.`);
  throw cloneError('Object that needs transfer was found in message but not listed in transferList');
}

function serialize(value, buffers, indexOf) {
  try {
    return natives.serialize(value, buffers, indexOf);
  } catch (error) {
    throw error?.code === 'DataCloneError' ? cloneError(`The value could not be cloned: ${error.message}`) : error;
  }
}

/** Takes a list, or options with a `transfer` list. */
function transferListOf(options) {
  if (options === undefined || options === null) return undefined;
  const list = Object(options) === options && !(Symbol.iterator in options) ? options.transfer : options;
  if (list === undefined) return undefined;
  if (Object(list) !== list || typeof list[Symbol.iterator] !== 'function') {
    const message = 'Optional transferList argument must be an iterable';
    throw require('runtime/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  return [...list];
}

const isDetachable = (item) => typeof item?.[detach] === 'function';

function sortTransfers(transfers) {
  const [buffers, ports] = [new Set(), new Set()];
  for (const item of transfers) {
    if (isDetachable(item)) continue;
    const isBuffer = classOf(item) === 'ArrayBuffer';
    if (untransferable.has(item)) throw cloneError('Cannot transfer object of unsupported type.');
    if (/^(Readable|Writable|Transform)Stream$/.test(item?.[Symbol.toStringTag])) {
      throw require('runtime/errors').notImplemented('Transferring a stream');
    }
    if (!isBuffer && !transferablePorts.has(item)) throw cloneError('Found invalid object in transferList.');
    const [kind, group] = isBuffer ? ['ArrayBuffer', buffers] : ['MessagePort', ports];
    if (isBuffer ? item.detached : !transferablePorts.get(item).isOpen) {
      throw cloneError(`${kind} in transfer list is already detached`);
    }
    if (group.has(item)) throw cloneError(`Transfer list contains duplicate ${kind}`);
    group.add(item);
  }
  return [[...buffers], [...ports]];
}

/** Calls `send(body, recipes, portHandles)`. The transferred ports take the first indices of the host objects. */
function pack(value, transfers, send) {
  let buffers;
  let ports = NO_PORTS;
  let recipes;
  checks.beforeCloning?.(value);
  if (transfers !== undefined) [buffers, ports] = sortTransfers(transfers);
  const body = serialize(value, buffers, (object) => {
    if (ports.includes(object)) return ports.indexOf(object);
    if (classOf(object) !== 'Object' || typeof object[recipe] !== 'function') refuse(object);
    recipes ??= [];
    return ports.length + recipes.push(object[recipe](transfers?.includes(object) ?? false)) - 1;
  });
  if (transfers !== undefined) for (const item of transfers.filter(isDetachable)) item[detach]();
  const handles = ports.length === 0 ? undefined : ports.map((port) => transferablePorts.get(port).giveUp());
  return send(body, recipes && serialize(recipes, undefined, refuse), handles);
}

/** The ports of a message, as objects. */
function adoptPorts(handles) {
  return handles === undefined ? NO_PORTS : handles.map(require('runtime/messaging/port').createPort);
}

function unpack(body, recipes, ports) {
  if (recipes === undefined) return natives.deserialize(body, ports);
  const made = natives.deserialize(recipes).map(([id, name, data]) => require(id)[name](data));
  return natives.deserialize(body, [...ports, ...made]);
}

/** A port is transferred by being sent, so a clone with ports goes through a channel of its own. */
function receiveAtOnce(body, recipes, handles) {
  if (handles === undefined) return unpack(body, recipes, NO_PORTS);
  const [from, to] = natives.channel();
  natives.post(from, body, recipes, handles);
  const arrived = natives.receive(to);
  return unpack(arrived[0], arrived[1], adoptPorts(arrived[2]));
}

function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw require('runtime/errors').missingArgs('value');
  require('runtime/interface').checkDictionary(options, 'options');
  return pack(value, transferListOf(options?.transfer), receiveAtOnce);
}

module.exports = {
  HostObject,
  adoptPorts,
  checks,
  cloneError,
  detach,
  pack,
  recipe,
  structuredClone,
  transferListOf,
  transferablePorts,
  unpack,
  untransferable,
};
