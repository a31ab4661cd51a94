// What kind of built-in an object is, whatever its prototype or `Symbol.toStringTag` claims: `util.types`.

const { classOf } = native('introspect');

const BOXES = new Set(['Number', 'String', 'Boolean', 'BigInt', 'Symbol']);

const kindOf = (value) =>
  (typeof value === 'object' && value !== null) || typeof value === 'function' ? classOf(value) : '';

const functionKindOf = (value) =>
  kindOf(value) === 'Function' ? require('runtime/types/functions').functionKindOf(value) : '';

const types = {
  isAsyncFunction: (value) => functionKindOf(value).startsWith('Async'),
  isGeneratorFunction: (value) => functionKindOf(value).endsWith('GeneratorFunction'),
  isGeneratorObject: (value) => kindOf(value).endsWith('Generator'),
  isAnyArrayBuffer: (value) => kindOf(value).endsWith('ArrayBuffer'),
  isBoxedPrimitive: (value) => BOXES.has(kindOf(value)),
  isArrayBufferView: ArrayBuffer.isView,
  isTypedArray: (value) => ArrayBuffer.isView(value) && classOf(value) !== 'DataView',
  // Only native addons make externals, and there are none.
  isExternal: () => false,
  isKeyObject: (value) => hasBrand(value, 'KeyObject'),
  isCryptoKey: (value) => hasBrand(value, 'CryptoKey'),
};

function hasBrand(value, name) {
  return require('runtime/types/brands').hasBrand(value, name);
}

function addCheck(name, kind) {
  types[name] = { [name]: (value) => kindOf(value) === kind }[name];
}

addCheck('isArgumentsObject', 'Arguments');
addCheck('isMapIterator', 'Map Iterator');
addCheck('isModuleNamespaceObject', 'Module');
addCheck('isNativeError', 'Error');
addCheck('isSetIterator', 'Set Iterator');
for (const kind of BOXES) addCheck(`is${kind}Object`, kind);
for (const kind of `ArrayBuffer SharedArrayBuffer DataView Date Map Promise Proxy RegExp Set WeakMap WeakSet
  Uint8Array Uint8ClampedArray Uint16Array Uint32Array Int8Array Int16Array Int32Array
  Float16Array Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/)) {
  addCheck(`is${kind}`, kind);
}

module.exports = types;
