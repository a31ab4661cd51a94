// `AsyncLocalStorage` and `AsyncResource`. The async context is a Map from storage to store, copied on each change.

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
    const store = context?.get(this);
    return store !== undefined || context?.has(this) ? store : this.#defaultValue;
  }

  enterWith(store) {
    const outer = getContext();
    setContext((outer === undefined ? new Map() : new Map(outer)).set(this, store));
  }

  // Only this storage is put back, so another one's `enterWith` inside the callback lasts.
  run(store, callback, ...args) {
    const [outerContext, outerStore] = [getContext(), this.getStore()];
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
    getContext()?.delete(this);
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
