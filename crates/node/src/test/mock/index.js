// Mocked functions, methods and properties, which record how they are used.

const { invalidArgType, invalidArgValue } = require('runtime/errors');
const { ownerOf } = require('runtime/inspect/reflect');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('runtime/validate');

const isOptions = (value) => typeof value === 'object' && value !== null;

/** What a mock does now and on chosen later uses, and the record of its uses so far. */
class Script {
  uses = [];
  #once = new Map();

  constructor(behavior) {
    this.behavior = behavior;
  }

  setOnce(behavior, position, name) {
    validateInteger(position ?? this.uses.length, name, this.uses.length);
    this.#once.set(position ?? this.uses.length, behavior);
  }

  next(usual = this.behavior) {
    const position = this.uses.length;
    const behavior = this.#once.has(position) ? this.#once.get(position) : usual;
    this.#once.delete(position);
    return behavior;
  }
}

class MockFunctionContext {
  #script;
  #restore;

  constructor(script, restore) {
    this.#script = script;
    this.#restore = restore;
  }

  get calls() {
    return [...this.#script.uses];
  }

  callCount() {
    return this.#script.uses.length;
  }

  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#script.behavior = implementation;
  }

  mockImplementationOnce(implementation, onCall) {
    validateFunction(implementation, 'implementation');
    this.#script.setOnce(implementation, onCall, 'onCall');
  }

  restore() {
    this.#restore();
  }

  resetCalls() {
    this.#script.uses = [];
  }
}

/** A proxy, so that the mock has the name, the length and the static members of `original`. */
function mockFunction(original, script, times, restore) {
  const context = new MockFunctionContext(script, restore);
  function record(args, target, self, perform) {
    const implementation = script.next();
    if (script.uses.length + 1 === times) restore();
    const call = {
      __proto__: null,
      arguments: args,
      error: undefined,
      result: undefined,
      stack: new Error(),
      target,
      this: self,
    };
    try {
      call.result = perform(implementation);
      if (target !== undefined) call.this = call.result;
      return call.result;
    } catch (error) {
      call.error = error;
      throw error;
    } finally {
      script.uses.push(call);
    }
  }
  return new Proxy(original, {
    apply: (_, self, args) => record(args, undefined, self, (fn) => Reflect.apply(fn, self, args)),
    construct: (target, args, newTarget) =>
      record(args, target, undefined, (fn) => Reflect.construct(fn, args, newTarget)),
    get: (target, key, receiver) => (key === 'mock' ? context : Reflect.get(target, key, receiver)),
  });
}

/** Puts back the property as it is now, or removes it again if it is only inherited. */
function restorerOf(object, key) {
  const descriptor = Object.getOwnPropertyDescriptor(object, key);
  return () => (descriptor ? Object.defineProperty(object, key, descriptor) : Reflect.deleteProperty(object, key));
}

class MockPropertyContext {
  #script;
  #restore;
  #write;

  constructor(object, key, value) {
    const { enumerable, writable, set } = Object.getOwnPropertyDescriptor(object, key);
    const script = new Script(value);
    const access = (type, usual) => {
      const result = script.next(usual);
      script.uses.push({ __proto__: null, type, value: result, stack: new Error() });
      return result;
    };
    this.#script = script;
    this.#restore = restorerOf(object, key);
    this.#write = (next) => {
      if (!writable && !set) throw invalidArgValue('propertyName', key, 'cannot be set');
      script.behavior = next;
      script.behavior = access('set');
    };
    Object.defineProperty(object, key, { get: () => access('get'), set: this.#write, enumerable, configurable: true });
  }

  get accesses() {
    return [...this.#script.uses];
  }

  accessCount() {
    return this.#script.uses.length;
  }

  mockImplementation(value) {
    this.#write(value);
  }

  mockImplementationOnce(value, onAccess) {
    this.#script.setOnce(value, onAccess, 'onAccess');
  }

  resetAccesses() {
    this.#script.uses = [];
  }

  restore() {
    this.#restore();
  }
}

function readTimes(options) {
  validateObject(options, 'options');
  const { times = Infinity } = options;
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  return times;
}

function validateKey(key, name) {
  if (typeof key === 'string' || typeof key === 'symbol') return;
  throw invalidArgType(name, ['string', 'symbol'], key);
}

/** Which part of a property's descriptor the options ask to mock. */
function slotOf({ getter = false, setter = false }) {
  validateBoolean(getter, 'options.getter');
  validateBoolean(setter, 'options.setter');
  if (getter && setter) throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
  if (getter) return 'get';
  return setter ? 'set' : 'value';
}

class MockTracker {
  #contexts = [];
  #timers;

  get timers() {
    this.#timers ??= new (require('node/test/mock/timers').MockTimers)();
    return this.#timers;
  }

  fn(...args) {
    const optionsAt = args.findIndex(isOptions);
    // biome-ignore lint/complexity/useArrowFunction: a mock can be called with `new`
    const [original = function () {}, implementation = original] = optionsAt === -1 ? args : args.slice(0, optionsAt);
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    const script = new Script(implementation);
    const mock = mockFunction(original, script, readTimes(args[optionsAt === -1 ? 2 : optionsAt] ?? {}), () => {
      script.behavior = original;
    });
    this.#contexts.push(mock.mock);
    return mock;
  }

  method(object, methodName, ...rest) {
    validateKey(methodName, 'methodName');
    if (typeof object !== 'function') validateObject(object, 'object');
    const [implementation, options = {}] = isOptions(rest[0]) ? [undefined, rest[0]] : rest;
    if (implementation !== undefined) validateFunction(implementation, 'implementation');
    const times = readTimes(options);
    const slot = slotOf(options);
    const owner = ownerOf(object, [methodName]) ?? object;
    // A built-in export that loads on first use is an accessor until it is read.
    if (slot === 'value' && Object.getOwnPropertyDescriptor(owner, methodName)?.set) Reflect.get(object, methodName);
    const descriptor = Object.getOwnPropertyDescriptor(owner, methodName);
    const original = descriptor?.[slot];
    if (typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    const restore = () => Object.defineProperty(object, methodName, descriptor);
    const mock = mockFunction(original, new Script(implementation ?? original), times, restore);
    Object.defineProperty(object, methodName, { ...descriptor, [slot]: mock });
    this.#contexts.push(mock.mock);
    return mock;
  }

  #accessor(kind, object, methodName, rest) {
    const [implementation, options = {}] = isOptions(rest[0]) ? [undefined, rest[0]] : rest;
    validateObject(options, 'options');
    if (options[kind] === false) throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, methodName, implementation, { [kind]: true, ...options });
  }

  getter(object, methodName, ...rest) {
    return this.#accessor('getter', object, methodName, rest);
  }

  setter(object, methodName, ...rest) {
    return this.#accessor('setter', object, methodName, rest);
  }

  property(object, propertyName, ...value) {
    validateObject(object, 'object');
    validateKey(propertyName, 'propertyName');
    if (!Object.hasOwn(object, propertyName)) {
      throw invalidArgValue('propertyName', propertyName, 'is not a property of the object');
    }
    const context = new MockPropertyContext(object, propertyName, value.length > 0 ? value[0] : object[propertyName]);
    this.#contexts.push(context);
    return new Proxy(object, { get: (target, key) => (key === 'mock' ? context : target[key]) });
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#contexts = [];
  }

  /** Newest first, so that a method mocked twice ends as it began. */
  restoreAll() {
    for (const context of this.#contexts.toReversed()) context.restore();
  }
}

module.exports = { MockTracker, restorerOf };
