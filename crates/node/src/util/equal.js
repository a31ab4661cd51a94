// Deep comparison, for `util.isDeepStrictEqual` and `node:assert`.

const { classOf } = native('introspect');
const {
  isEnumerable,
  isError,
  isObject,
  mapSize,
  namedKeys,
  ownKeys,
  setSize,
  unbox,
} = require('runtime/inspect/reflect');
const { hasBrand } = require('runtime/types/brands');

const { toString: tagOf } = Object.prototype;

/** By tag, what strict comparison looks at in the classes whose state Node keeps in enumerable symbols. */
const HIDDEN_STATE = {
  __proto__: null,
  AbortSignal: ['aborted', 'reason'],
  Blob: ['size', 'type'],
  CustomEvent: ['type', 'detail'],
  Event: ['type'],
  File: ['size', 'type', 'name', 'lastModified'],
  TextDecoder: ['encoding', 'fatal', 'ignoreBOM'],
};

function kindOf(object) {
  if (Array.isArray(object)) return 'Array';
  const kind = classOf(object);
  if (kind !== 'Object' && kind !== 'Proxy') return kind;
  return isError(object) ? 'Error' : 'Object';
}

function haveSameClass(a, b) {
  const Class = a.constructor;
  if (Class !== undefined && !Object.hasOwn(a, 'constructor')) return Class === b.constructor;
  return Object.getPrototypeOf(a) === Object.getPrototypeOf(b);
}

const bytesOf = (data) =>
  ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);

/** Whether the items of `part` occur in `whole` in the same order. */
function isSubsequence(whole, part, isMatch) {
  let found = 0;
  for (let i = 0; found < part.length && whole.length - i >= part.length - found; i++) {
    if (isMatch(whole[i], part[found])) found++;
  }
  return found === part.length;
}

const isIdentical = (a, b) => a === b;

/** `side` is 0 for the actual values and 1 for the expected ones. */
function timesOpen(open, object, side) {
  let count = 0;
  for (let i = side; i < open.length; i += 2) if (open[i] === object) count++;
  return count;
}

class Comparison {
  /** The objects being compared, from both sides. Data is shallow, so a list is quicker than a set. */
  open = [];

  /** `loose` compares primitives with `==`. With `partial`, `b` need only be contained in `a`. */
  constructor(loose, partial, checksClass) {
    this.loose = loose;
    this.partial = partial;
    this.checksClass = checksClass;
  }

  values(a, b) {
    if (!isObject(a) || !isObject(b)) {
      // biome-ignore lint/suspicious/noDoubleEquals: this is what loose means
      return Object.is(a, b) || (this.loose && !isObject(a) && !isObject(b) && a == b);
    }
    if (a === b) return true;
    const { open } = this;
    if (this.partial) {
      // `b` may be a part of `a`, or end where `a` goes round, so only a cycle in `b` ends the descent.
      if (timesOpen(open, b, 1) > 0) return timesOpen(open, a, 0) === 1;
    } else if (open.includes(a) || open.includes(b)) {
      // Cycles match when both sides close at the same step.
      return open.includes(a) && open.includes(b);
    }
    // The engine compiles only these forms in line.
    open.push(a);
    open.push(b);
    const isEqual = this.objects(a, b);
    open.pop();
    open.pop();
    return isEqual;
  }

  objects(a, b) {
    if (this.checksClass && !haveSameClass(a, b)) return false;
    const kind = kindOf(a);
    if (kind !== kindOf(b) || tagOf.call(a) !== tagOf.call(b)) return false;
    const isList = kind === 'Array' || (kind !== 'DataView' && ArrayBuffer.isView(a));
    return this.contents(a, b, kind) && this.properties(a, b, isList);
  }

  /** What an object holds besides its enumerable properties. */
  contents(a, b, kind) {
    switch (kind) {
      case 'Object':
        return this.hostObjects(a, b);
      case 'Array':
        return this.partial ? this.arrayContains(a, b) : this.arrays(a, b);
      case 'Date':
        return Object.is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        return this.errors(a, b);
      case 'Set':
        return this.sizes(setSize(a), setSize(b)) && this.sets(a, b);
      case 'Map':
        return this.sizes(mapSize(a), mapSize(b)) && this.maps(a, b);
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'BigInt':
      case 'Symbol':
        return Object.is(unbox(a, kind), unbox(b, kind));
      case 'WeakMap':
      case 'WeakSet':
      case 'Promise':
        return false;
      default:
        return ArrayBuffer.isView(a) || kind.endsWith('ArrayBuffer') ? this.binaries(a, b, kind) : true;
    }
  }

  sizes(a, b) {
    return this.partial ? a >= b : a === b;
  }

  hostObjects(a, b) {
    const tag = a[Symbol.toStringTag];
    if (tag === undefined) return true;
    if (tag === 'URL') return a.href === b.href;
    if (!this.loose && typeof tag === 'string' && tag in HIDDEN_STATE) {
      return HIDDEN_STATE[tag].every((key) => this.values(a[key], b[key]));
    }
    if (hasBrand(a, 'KeyObject')) return hasBrand(b, 'KeyObject') && a.equals(b);
    if (!hasBrand(a, 'CryptoKey')) return true;
    const { KeyObject } = require('node/crypto');
    const describe = (key) => [key.extractable, key.algorithm, key.usages, KeyObject.from(key)];
    return hasBrand(b, 'CryptoKey') && this.values(describe(a), describe(b));
  }

  binaries(a, b, kind) {
    if (!this.sizes(a.byteLength, b.byteLength)) return false;
    if (b.byteLength === 0) return true;
    if (this.loose && kind.startsWith('Float')) return isSubsequence(a, b, isIdentical);
    if (a.byteLength === b.byteLength) return require('node/buffer').Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
    return a.length === undefined ? isSubsequence(bytesOf(a), bytesOf(b), isIdentical) : isSubsequence(a, b, Object.is);
  }

  arrays(a, b) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) {
      const item = a[i];
      if ((item === undefined || b[i] === undefined) && !(Object.hasOwn(a, i) && Object.hasOwn(b, i))) {
        return this.properties(a, b, false);
      }
      if (!this.values(item, b[i])) return false;
    }
    return true;
  }

  arrayContains(a, b) {
    const itemsOf = (array) => Object.values(array).slice(0, Object.keys(array).length - namedKeyCount(array));
    return a.length >= b.length && isSubsequence(itemsOf(a), itemsOf(b), (x, y) => this.values(x, y));
  }

  errors(a, b) {
    for (const key of ['message', 'name', 'cause', 'errors']) {
      const isUnspecified = this.partial && (b[key] === undefined || (key === 'message' && b[key] === ''));
      if (!isUnspecified && !isEnumerable(b, key) && !this.values(a[key], b[key])) return false;
    }
    return this.sizes(Object.hasOwn(a, 'cause'), Object.hasOwn(b, 'cause'));
  }

  /** Whether each of `wanted` has a partner of its own among `candidates`, which is used up. */
  pairOff(candidates, wanted, isMatch) {
    let start = 0;
    for (let i = 0; i < wanted.length; i++) {
      // Both ends come first, so that collections in the same or the opposite order take linear time.
      let at = start;
      if (at < candidates.length && !isMatch(candidates[at], wanted[i])) {
        at = candidates.length - 1;
        while (at > start && !isMatch(candidates[at], wanted[i])) at--;
        if (at === start) return false;
      }
      if (at === candidates.length) return false;
      if (at === start) start++;
      else candidates.splice(at, 1);
    }
    return true;
  }

  sets(a, b) {
    const { has, values } = Set.prototype;
    const missingFrom = (other, set) => Array.from(values.call(set)).filter((member) => !has.call(other, member));
    const wanted = missingFrom(a, b);
    return wanted.length === 0 || this.pairOff(missingFrom(b, a), wanted, (x, y) => this.values(x, y));
  }

  maps(a, b) {
    const { entries, get, has } = Map.prototype;
    const settled = new Set();
    const wanted = [];
    for (const entry of entries.call(b)) {
      const key = entry[0];
      if (has.call(a, key) && this.values(get.call(a, key), entry[1])) settled.add(key);
      else if (this.loose || isObject(key)) wanted.push(entry);
      else return false;
    }
    if (wanted.length === 0) return true;
    const candidates = Array.from(entries.call(a)).filter((entry) => !settled.has(entry[0]));
    return this.pairOff(candidates, wanted, (x, y) => this.values(x[0], y[0]) && this.values(x[1], y[1]));
  }

  keysOf(object, skipsIndices) {
    if (!skipsIndices) return this.loose ? Object.keys(object) : ownKeys(object, false);
    const keys = namedKeys(object, false);
    return this.loose ? keys.filter((key) => typeof key === 'string') : keys;
  }

  properties(a, b, skipsIndices) {
    const keys = this.keysOf(b, skipsIndices);
    if (!this.partial && keys.length !== this.keysOf(a, skipsIndices).length) return false;
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      if (!isEnumerable(a, key) || !this.values(a[key], b[key])) return false;
    }
    return true;
  }
}

const namedKeyCount = (array) => namedKeys(array, false).filter((key) => typeof key === 'string').length;

const isDeepEqual = (a, b) => new Comparison(true, false, false).values(a, b);
const isDeepStrictEqual = (a, b, skipPrototype) => new Comparison(false, false, !skipPrototype).values(a, b);
const isPartialDeepStrictEqual = (a, b) => new Comparison(false, true, false).values(a, b);

module.exports = { isDeepEqual, isDeepStrictEqual, isPartialDeepStrictEqual };
