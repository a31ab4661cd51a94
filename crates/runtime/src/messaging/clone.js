// Structured cloning: the engine copies the language's own values, and this file adds ports and other host objects.
//
// To make a class cloneable, have it extend `HostObject`, and give it a `[recipe]()` method that returns
// `[moduleId, exportName, data]`: the copy is `require(moduleId)[exportName](data)`, with `data` cloned.
// With a `[detach]()` method it can be transferred too: `[recipe](true)` is called, and `[detach]()` once all is copied.

const { recipe } = require('runtime/messaging/symbols');
const natives = native('messaging');
const { classOf } = native('introspect');

const detach = Symbol('detach');
/** Each port's `Link`. */
const transferablePorts = new WeakMap();
const untransferable = new WeakSet();
/** Ports that carry a transferred stream or signal, which a message event does not list. */
const hiddenPorts = new WeakSet();
/** `recipeForPorts(ports)` gives a recipe that is followed when they arrive, before any other. */
const hooks = { beforeCloning: undefined, recipeForPorts: undefined };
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
  const isList = Object(options) !== options || Symbol.iterator in options;
  const list = isList ? options : options.transfer;
  if (list === undefined) return undefined;
  if (Array.isArray(list)) return [...list];
  const iterator =
    Object(list) === list && typeof list[Symbol.iterator] === 'function' ? list[Symbol.iterator]() : undefined;
  if (typeof iterator?.next === 'function') return [...Iterator.from(iterator)];
  const message = `Optional ${isList ? 'transferList' : 'options.transfer'} argument must be an iterable`;
  throw require('runtime/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

const isDetachable = (item) => typeof item?.[detach] === 'function';

function sortTransfers(transfers) {
  const [buffers, ports, others] = [new Set(), new Set(), new Set()];
  for (const item of transfers) {
    if (isDetachable(item)) continue;
    const isBuffer = classOf(item) === 'ArrayBuffer';
    if (untransferable.has(item)) throw cloneError('Cannot transfer object of unsupported type.');
    if (!isBuffer && !transferablePorts.has(item)) {
      if (others.has(item)) throw cloneError(`Transfer list contains duplicate ${item?.constructor?.name}`);
      others.add(item);
      continue;
    }
    const [kind, group] = isBuffer ? ['ArrayBuffer', buffers] : ['MessagePort', ports];
    if (isBuffer ? item.detached : !transferablePorts.get(item).isOpen) {
      throw cloneError(`${kind} in transfer list is already detached`);
    }
    if (group.has(item)) throw cloneError(`Transfer list contains duplicate ${kind}`);
    group.add(item);
  }
  return [[...buffers], [...ports], [...others]];
}

const indexOfPort = (ports, object) => (ports.includes(object) ? ports.indexOf(object) : refuse(object));

function recipeOf(object, transfers) {
  if (classOf(object) === 'Proxy' && require('runtime/platform').isPlainProxy?.(object))
    return ['runtime/messaging/clone', 'asItIs', { ...object }];
  return classOf(object) === 'Object' && typeof object[recipe] === 'function'
    ? object[recipe](transfers?.includes(object) ?? false)
    : undefined;
}

/** The transferred ports take the first indices of the host objects. */
function copy(message, transfers, buffers, ports, send) {
  let recipes = ports.length > 0 && hooks.recipeForPorts !== undefined ? [hooks.recipeForPorts(ports)] : undefined;
  const body = serialize(message, buffers, (object) => {
    const made = recipeOf(object, transfers);
    if (made === undefined) return indexOfPort(ports, object);
    recipes ??= [];
    return ports.length + recipes.push(made) - 1;
  });
  const packedRecipes = recipes && serialize(recipes, undefined, indexOfPort.bind(null, ports));
  if (transfers !== undefined) for (const item of transfers.filter(isDetachable)) item[detach]();
  const handles = ports.length === 0 ? undefined : ports.map((port) => transferablePorts.get(port).giveUp());
  return send(body, packedRecipes, handles);
}

function packWithTransfers(value, transfers, send) {
  const [buffers, ports, others] = sortTransfers(transfers);
  if (others.length === 0) return copy(value, transfers, buffers, ports, send);
  const parts = require('runtime/messaging/transfers').transferObjects(value, others, (message, carried) =>
    copy(message, transfers, buffers, [...ports, ...carried], (...made) => made),
  );
  return send(...parts);
}

/** Whether to try the quick way for plain data. It refuses whatever has hidden state, as all interfaces do. */
const mayBePlain = (transfers) => hooks.beforeCloning === undefined && !(transfers?.length > 0);

/** Calls `send(body, recipes, portHandles)`. */
function pack(value, transfers, send) {
  hooks.beforeCloning?.(value);
  const kind = typeof value === 'object' && value !== null ? classOf(value) : undefined;
  if (kind === 'Object' && value[Symbol.toStringTag] !== undefined) {
    require('runtime/messaging/interfaces').refuseInterface(value, transfers);
  }
  if (transfers !== undefined) return packWithTransfers(value, transfers, send);
  // The engine would make a plain Error of a DOMException.
  const needsStandIn = kind === 'Error' && recipe in value;
  const message = needsStandIn ? require('runtime/messaging/transfers').standInFor(value) : value;
  return copy(message, undefined, undefined, NO_PORTS, send);
}

/** The ports of a message, as objects. */
function adoptPorts(handles) {
  return handles === undefined ? NO_PORTS : handles.map(require('runtime/messaging/port').createPort);
}

function unpack(body, recipes, ports) {
  if (recipes === undefined) return typeof body === 'object' ? natives.deserialize(body, ports) : body;
  const made = natives.deserialize(recipes, ports).map(([id, name, data]) => require(id)[name](data));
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
  const transfers = transferListOf(options?.transfer);
  const body = mayBePlain(transfers) ? natives.serializePlain(value) : undefined;
  return body === undefined ? pack(value, transfers, receiveAtOnce) : unpack(body, undefined, NO_PORTS);
}

module.exports = {
  HostObject,
  adoptPorts,
  asItIs: (data) => data,
  cloneError,
  detach,
  hiddenPorts,
  hooks,
  mayBePlain,
  pack,
  recipe,
  structuredClone,
  transferListOf,
  transferablePorts,
  unpack,
  untransferable,
};
