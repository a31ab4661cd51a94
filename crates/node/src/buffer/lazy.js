// Exports that load their file only when they are first read.

/** Gives `target` each of `names` from the module `id`, as an ordinary property once it is read or written. */
module.exports = function exportLazily(target, id, names) {
  for (const name of names) {
    const set = (value) => {
      Reflect.defineProperty(target, name, { value, writable: true, enumerable: true, configurable: true });
    };
    const get = () => {
      const value = require(id)[name];
      if (Object.getOwnPropertyDescriptor(target, name)?.get === get) set(value);
      return value;
    };
    Object.defineProperty(target, name, { get, set, enumerable: true, configurable: true });
  }
};
