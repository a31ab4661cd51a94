// Transfers of objects that are neither buffers nor ports: streams, abort signals and file handles.
//
// Such an object has a `[transfer]()` method, or is a stream. That throws if the object cannot go now, and otherwise
// returns `{ made, ports, commit, cancel }`: a recipe (see clone.js), the ports in its data, and what to do once the
// message has been copied or has failed to be. Until `commit`, the object is as it was.
// The engine would copy these objects as plain ones, so a host object stands in for each in a copy of the message.

const { HostObject, cloneError } = require('runtime/messaging/clone');
const { recipe, transfer } = require('runtime/messaging/symbols');
const { classOf } = native('introspect');

class StandIn extends HostObject {
  #recipe;

  constructor(made) {
    super();
    this.#recipe = made;
  }

  [recipe]() {
    return this.#recipe;
  }
}

/** A copy of the containers in `value`, in which each key of `copies` is replaced by its value. */
function substitute(value, copies) {
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const kind = classOf(value);
  const isContainer =
    ['Array', 'Map', 'Set', 'Object'].includes(kind) &&
    !(recipe in value) &&
    value[Symbol.toStringTag] !== 'MessagePort';
  if (!isContainer) return value;
  const copy = {
    Array: () => new Array(value.length),
    Map: () => new Map(),
    Set: () => new Set(),
    Object: () => ({ __proto__: null }),
  }[kind]();
  copies.set(value, copy);
  if (kind === 'Map') for (const [key, item] of value) copy.set(substitute(key, copies), substitute(item, copies));
  else if (kind === 'Set') for (const item of value) copy.add(substitute(item, copies));
  else for (const key of Object.keys(value)) copy[key] = substitute(value[key], copies);
  return copy;
}

function prepare(item) {
  const offer = item?.[transfer]?.() ?? require('runtime/messaging/streams').prepareStream(item);
  if (offer === undefined) throw cloneError('Found invalid value in transferList.');
  return offer;
}

/** Gives up `items` if `copy(message, ports)` succeeds, which gets what to send for `value` and the ports for it. */
function transferObjects(value, items, copy) {
  const offers = [];
  let copied;
  try {
    for (const item of items) offers.push(prepare(item));
    const standIns = new Map(items.map((item, index) => [item, new StandIn(offers[index].made)]));
    copied = copy(
      substitute(value, standIns),
      offers.flatMap(({ ports = [] }) => ports),
    );
  } catch (error) {
    for (const offer of offers) offer.cancel?.();
    throw error;
  }
  for (const offer of offers) offer.commit?.();
  return copied;
}

module.exports = { standInFor: (object) => new StandIn(object[recipe]()), transferObjects };
