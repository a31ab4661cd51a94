// The Web IDL conversions and the pair iterator that fetch's classes share.

const IteratorPrototype = Iterator.prototype;

const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

function requireArguments(given, needed, operation) {
  if (given >= needed) return;
  const noun = needed === 1 ? 'argument' : 'arguments';
  throw new TypeError(`${operation}: ${needed} ${noun} required, but${given === 0 ? '' : ' only'} ${given} found.`);
}

const WIDE = /[^\0-\xff]/;

function toByteString(value) {
  const text = `${value}`;
  if (!WIDE.test(text)) return text;
  const at = text.search(WIDE);
  const culprit = `the character at index ${at} has a value of ${text.charCodeAt(at)} which is greater than 255`;
  throw new TypeError(`Cannot convert argument to a ByteString because ${culprit}.`);
}

const NO_MEMBERS = Object.freeze({ __proto__: null });

function toDictionary(value, name) {
  if (isObject(value)) return value;
  if (value === undefined || value === null) return NO_MEMBERS;
  throw new TypeError(`${name}: Expected ${String(value)} to be one of: Null, Undefined, Object.`);
}

function parseUrl(text) {
  const { URL } = require('runtime/url');
  try {
    return new URL(text, require('runtime/platform').page?.baseUrl());
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

function withoutFragment(href) {
  const at = href.indexOf('#');
  return at === -1 ? href : href.slice(0, at);
}

/** Makes `Class` iterable over `pairsOf(instance)`, which is asked anew at each step because it may change. */
function definePairIteration(Class, pairsOf) {
  class PairIterator {
    #owner;
    #select;
    #index = 0;

    constructor(owner, select) {
      pairsOf(owner);
      this.#owner = owner;
      this.#select = select;
    }

    next() {
      const pair = pairsOf(this.#owner)[this.#index];
      if (pair === undefined) return { value: undefined, done: true };
      this.#index++;
      return { value: this.#select(pair), done: false };
    }
  }
  Object.setPrototypeOf(PairIterator.prototype, IteratorPrototype);
  Object.defineProperty(PairIterator.prototype, Symbol.toStringTag, {
    value: `${Class.name} Iterator`,
    configurable: true,
  });
  delete PairIterator.prototype.constructor;

  const { prototype } = Class;
  Object.assign(prototype, {
    keys() {
      return new PairIterator(this, (pair) => pair[0]);
    },
    values() {
      return new PairIterator(this, (pair) => pair[1]);
    },
    entries() {
      return new PairIterator(this, (pair) => [pair[0], pair[1]]);
    },
    forEach(callback, thisArg = undefined) {
      if (typeof callback !== 'function') {
        throw new TypeError(`Failed to execute 'forEach' on '${Class.name}': parameter 1 is not of type 'Function'.`);
      }
      for (const pair of new PairIterator(this, (same) => same)) callback.call(thisArg, pair[1], pair[0], this);
    },
  });
  Object.defineProperty(prototype, Symbol.iterator, { value: prototype.entries, writable: true, configurable: true });
}

module.exports = {
  definePairIteration,
  isObject,
  NO_MEMBERS,
  parseUrl,
  requireArguments,
  toByteString,
  toDictionary,
  withoutFragment,
};
