// What Web IDL asks of the classes that deal in bytes, text and URLs.

const { classOf } = native('introspect');

const inspectCustom = Symbol.for('nodejs.util.inspect.custom');

/** Makes the members of `Class` enumerable and gives it a string tag. */
function defineInterface(Class, name = Class.name) {
  const { prototype } = Class;
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

/** Shows `fields` under the class name of `instance`, for its custom inspect method. */
function inspectInterface(instance, fields, depth, options, prefix = `${instance.constructor.name} `) {
  if (typeof depth === 'number' && depth < 0) return instance;
  return prefix + require('runtime/inspect').inspect(fields, options);
}

function isAnyArrayBuffer(value) {
  if (typeof value !== 'object' || value === null) return false;
  const name = classOf(value);
  return name === 'ArrayBuffer' || name === 'SharedArrayBuffer';
}

module.exports = { defineInterface, inspectCustom, inspectInterface, isAnyArrayBuffer };
