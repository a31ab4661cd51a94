// What makes a class look like a Web IDL interface: hidden state, checked receivers, enumerable members and a tag.

const { classOf, proxyParts } = native('introspect');

const errors = () => require('runtime/errors');

/**
 * Returning the argument lets a subclass put its fields on an object that exists already. As a derived class, it does
 * not first make an object of its own, which would be slow.
 */
class Existing extends null {
  constructor(object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is its purpose
    return object;
  }
}

/** A hidden slot for the state behind each instance of the interface `name`. */
function createSlot(name) {
  return class Slot extends Existing {
    #state;

    constructor(object, state) {
      super(object);
      this.#state = state;
    }

    /** Gives `object` its state and returns it. */
    static fill(object, state) {
      return new Slot(object, state);
    }

    /** The state of `value`, or undefined if it is no instance. */
    static peek(value) {
      if (typeof value !== 'object' || value === null) return undefined;
      if (#state in value) return value.#state;
      // Reactive libraries put signals and streams behind proxies, and on Node those still work.
      return classOf(value) === 'Proxy' ? Slot.peek(proxyParts(value)?.[0]) : undefined;
    }

    /** The state of a method's receiver. */
    static of(receiver) {
      const state = Slot.peek(receiver);
      if (state === undefined) throw errors().invalidThis(name);
      return state;
    }
  };
}

/** The body of a constructor that programs may not call. */
function refuseConstruction() {
  throw errors().illegalConstructor();
}

/** Runs `steps`, and turns what they throw into a rejection, as an operation that returns a promise must. */
function promising(steps) {
  try {
    return steps();
  } catch (error) {
    return Promise.reject(error);
  }
}

/** Dictionaries may be null or undefined, arrays and functions too. */
function checkDictionary(value, name) {
  if (value !== undefined && typeof value !== 'object' && typeof value !== 'function') {
    throw errors().invalidArgType(name, 'Object', value);
  }
}

function enumerate(object, skipped) {
  for (const key of Object.getOwnPropertyNames(object)) {
    if (!skipped.includes(key)) Object.defineProperty(object, key, { enumerable: true });
  }
}

/** `summarize` gives the fields that `inspect` shows for an instance. */
function defineInterface(Class, summarize = undefined) {
  enumerate(Class, ['length', 'name', 'prototype']);
  enumerate(Class.prototype, ['constructor']);
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  if (summarize === undefined) return;
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    writable: true,
    configurable: true,
    value(depth, options) {
      if (this === undefined || this === null) throw errors().invalidThis(Class.name);
      const fields = summarize(this);
      if (depth < 0) return this;
      const inner = { ...options, depth: Number.isInteger(options?.depth) ? options.depth - 1 : options?.depth };
      return `${this.constructor.name} ${require('runtime/inspect').inspect(fields, inner)}`;
    },
  });
}

/** Puts read-only `constants` on the interface and on its instances. */
function defineConstants(Class, constants) {
  for (const name of Object.keys(constants)) {
    const descriptor = { value: constants[name], enumerable: true };
    Object.defineProperty(Class, name, descriptor);
    Object.defineProperty(Class.prototype, name, descriptor);
  }
}

/** Gives `exports` a property for each name in `namesById`, which loads that module when it is first read. */
function exportLazily(exports, namesById) {
  for (const id of Object.keys(namesById)) {
    for (const name of namesById[id]) {
      const set = (value) => Object.defineProperty(exports, name, { value, writable: true })[name];
      Object.defineProperty(exports, name, {
        enumerable: true,
        configurable: true,
        get: () => set(require(id)[name]),
        set,
      });
    }
  }
}

module.exports = {
  Existing,
  checkDictionary,
  createSlot,
  defineConstants,
  defineInterface,
  exportLazily,
  promising,
  refuseConstruction,
};
