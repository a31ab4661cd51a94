// `AsyncLocalStorage` and `AsyncResource`. The async context lists storages and their stores in turn, and is copied
// on each change. A program has few storages, and an array is much cheaper to make than a Map.

const callWith = require('runtime/call');
const { getContext, setContext } = require('runtime/context');
const { validateFunction, validateObject, validateString } = require('runtime/validate');

const TOP_LEVEL = { id: 1, triggerId: 0, resource: {} };

let lastId = TOP_LEVEL.id;
/** Only an `AsyncResource` has an id of its own: the loop's callbacks count as the top level. */
let execution = TOP_LEVEL;

function runIn(context, callback, receiver, args) {
  const outer = getContext();
  setContext(context);
  try {
    return callWith(callback, receiver, args);
  } finally {
    setContext(outer);
  }
}

class AsyncResource {
  #context = getContext();
  #execution;

  constructor(type, options = {}) {
    validateString(type, 'type');
    const triggerId = typeof options === 'number' ? options : (options.triggerAsyncId ?? execution.id);
    if (!Number.isSafeInteger(triggerId) || triggerId < -1) {
      const message = `Invalid triggerAsyncId value: ${triggerId}`;
      throw require('runtime/errors').codedError(RangeError, 'ERR_INVALID_ASYNC_ID', message);
    }
    this.#execution = { id: ++lastId, triggerId, resource: this };
  }

  static bind(callback, type, receiver) {
    return new AsyncResource(type || callback?.name || 'bound-anonymous-fn').bind(callback, receiver);
  }

  runInAsyncScope(callback, receiver, ...args) {
    const outer = execution;
    execution = this.#execution;
    try {
      return runIn(this.#context, callback, receiver, args);
    } finally {
      execution = outer;
    }
  }

  bind(callback, receiver) {
    validateFunction(callback, 'fn');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(callback, receiver === undefined ? this : receiver, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  asyncId() {
    return this.#execution.id;
  }

  triggerAsyncId() {
    return this.#execution.triggerId;
  }

  /** Only hooks could hear of it. */
  emitDestroy() {
    return this;
  }
}

function positionIn(context, storage) {
  if (context !== undefined) for (let at = 0; at < context.length; at += 2) if (context[at] === storage) return at;
  return -1;
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((callback, ...args) => callback(...args));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const context = getContext();
    const at = positionIn(context, this);
    return at === -1 ? this.#defaultValue : context[at + 1];
  }

  enterWith(store) {
    const outer = getContext();
    const at = positionIn(outer, this);
    setContext(at === -1 ? (outer?.concat([this, store]) ?? [this, store]) : outer.with(at + 1, store));
  }

  // Only this storage is put back, so another one's `enterWith` inside the callback lasts.
  run(store, callback, ...args) {
    const outerContext = getContext();
    const outerStore = this.getStore();
    if (Object.is(outerStore, store)) return callWith(callback, null, args);
    this.enterWith(store);
    const entered = getContext();
    try {
      return callWith(callback, null, args);
    } finally {
      if (getContext() === entered) setContext(outerContext);
      else this.enterWith(outerStore);
    }
  }

  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  withScope(store) {
    const outerStore = this.getStore();
    let isOpen = true;
    this.enterWith(store);
    const dispose = () => {
      if (isOpen) this.enterWith(outerStore);
      isOpen = false;
    };
    return { dispose, [Symbol.dispose]: dispose };
  }

  disable() {
    const at = positionIn(getContext(), this);
    if (at !== -1) getContext().splice(at, 2);
  }
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  executionAsyncId: () => execution.id,
  triggerAsyncId: () => execution.triggerId,
  executionAsyncResource: () => execution.resource,
  createHook() {
    throw require('runtime/errors').notImplemented('async_hooks.createHook');
  },
};
