// Hashes, ciphers and signers are streams, though few programs use them so. Their stream classes are loaded when a
// lookup first reaches past their own members, and an instance gets its stream state when that is first read.

const { Existing } = require('runtime/interface');

const kState = Symbol('state');

/** Stands in for the prototype of the stream class, and puts the real one in its place on first touch. */
function placeholderFor(prototype, streamId) {
  const load = () => {
    const real = require(streamId).prototype;
    Object.setPrototypeOf(prototype, real);
    return real;
  };
  return new Proxy(Object.create(null), {
    get: (_, key, receiver) => Reflect.get(load(), key, receiver),
    set: (_, key, value, receiver) => Reflect.set(load(), key, value, receiver),
    has: (_, key) => key in load(),
    getPrototypeOf: load,
  });
}

const dataProperty = (value) => ({ value, writable: true, enumerable: true, configurable: true });

function stateAccessor(name, streamId) {
  return {
    get() {
      if (!Object.hasOwn(this, kState)) return undefined;
      require(streamId).call(this, this._options);
      return this[name];
    },
    set(value) {
      Object.defineProperty(this, name, dataProperty(value));
    },
    configurable: true,
  };
}

/** A prototype that inherits from the stream class in `streamId`, whose instances have the states `stateNames`. */
function lazyPrototype(streamId, stateNames) {
  const prototype = Object.create(null);
  for (const name of stateNames) Object.defineProperty(prototype, name, stateAccessor(name, streamId));
  return Object.setPrototypeOf(prototype, placeholderFor(prototype, streamId));
}

const TRANSFORM = lazyPrototype('node/stream/transform', ['_readableState', '_writableState']);
const WRITABLE = lazyPrototype('node/stream/writable', ['_writableState']);

/** Defines the members that an instance starts with. Assigning them is slow while the placeholder is in the chain. */
class Members extends Existing {
  [kState];
  _options;
}

function initStream(stream, state, options) {
  new Members(stream);
  stream[kState] = state;
  stream._options = options;
}

/** Gives `Class` these methods and `base`, which is TRANSFORM or WRITABLE. Its constructor calls `initStream`. */
function defineStream(Class, base, methods) {
  Object.setPrototypeOf(Object.assign(Class.prototype, methods), base);
}

module.exports = { TRANSFORM, WRITABLE, defineStream, initStream, kState };
