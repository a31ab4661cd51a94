// Questions about an object that can be answered without trusting it.

const { classOf, ownNonIndexKeys, proxyParts } = native('introspect');

const LANGUAGE_CLASSES = new Set(
  `Object Function Array Number Boolean String Symbol BigInt Date Promise RegExp Map Set WeakMap WeakSet WeakRef
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError SuppressedError
  ArrayBuffer SharedArrayBuffer DataView Iterator FinalizationRegistry DisposableStack AsyncDisposableStack
  Uint8Array Uint8ClampedArray Uint16Array Uint32Array Int8Array Int16Array Int32Array
  Float16Array Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/),
);

const ownConstructor = (object) => Object.getOwnPropertyDescriptor(object, 'constructor')?.value;

/** Goes by name, so that the classes of other realms count too. */
function isLanguagePrototype(object) {
  const Class = object === null ? undefined : ownConstructor(object);
  return typeof Class === 'function' && LANGUAGE_CLASSES.has(Class.name);
}

/** The nearest object on the prototype chain that has one of `keys`, or null. */
function ownerOf(object, keys) {
  let owner = object;
  while (owner !== null && !keys.some((key) => Object.hasOwn(owner, key))) owner = Object.getPrototypeOf(owner);
  return owner;
}

/** The innermost target, or null when a proxy on the way has been revoked. */
function unwrapProxies(object) {
  let target = object;
  while (target !== null && classOf(target) === 'Proxy') target = proxyParts(target)[0];
  return target;
}

function isInstance(object, Class) {
  try {
    return object instanceof Class;
  } catch {
    return false;
  }
}

/** The name of the nearest named class that `object` is an instance of, or null. */
function classNameOf(object) {
  for (let link = object; link !== null; link = Object.getPrototypeOf(link)) {
    const Class = ownConstructor(link);
    if (typeof Class === 'function' && Class.name !== '' && isInstance(object, Class)) return String(Class.name);
  }
  return null;
}

/** Appends the symbols that belong with `names`: all of them, or the enumerable ones. */
function withSymbols(object, names, includeHidden) {
  const symbols = Object.getOwnPropertySymbols(object);
  for (let i = 0; i < symbols.length; i++) {
    if (includeHidden || isEnumerable(object, symbols[i])) names.push(symbols[i]);
  }
  return names;
}

function ownKeys(object, includeHidden) {
  return includeHidden ? Reflect.ownKeys(object) : withSymbols(object, Object.keys(object), false);
}

const isIndex = (key) => typeof key === 'string' && `${key >>> 0}` === key && key !== '4294967295';

/** The keys of an array or a typed array that are not indices. The engine takes those from 2³¹ up for names. */
function namedKeys(list, includeHidden) {
  const keys = ownNonIndexKeys(list, includeHidden);
  return keys.length === 0 ? keys : keys.filter((key) => !isIndex(key));
}

const hasEnumerable = Object.prototype.propertyIsEnumerable;
const isEnumerable = (object, key) => hasEnumerable.call(object, key);

const isObject = (value) => typeof value === 'object' && value !== null;
const isError = (value) => isObject(value) && (classOf(value) === 'Error' || isInstance(value, Error));

/** A built-in accessor as a plain function, which works on objects whose prototype has been changed. */
function getterOf(prototype, key) {
  const { get } = Object.getOwnPropertyDescriptor(prototype, key);
  return (object) => get.call(object);
}

const BOX_CLASSES = { Number, String, Boolean, BigInt, Symbol };
const unbox = (box, kind) => BOX_CLASSES[kind].prototype.valueOf.call(box);

module.exports = {
  classNameOf,
  isEnumerable,
  isError,
  isIndex,
  isLanguagePrototype,
  isObject,
  mapSize: getterOf(Map.prototype, 'size'),
  namedKeys,
  ownConstructor,
  ownerOf,
  ownKeys,
  setSize: getterOf(Set.prototype, 'size'),
  typedLength: getterOf(Object.getPrototypeOf(Uint8Array.prototype), 'length'),
  unbox,
  unwrapProxies,
};
