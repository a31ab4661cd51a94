// Defines an embedder's functions as globals.

exports.define = ({ call }, list) => {
  for (const [index, [name, isAsync]] of list.entries()) {
    const start = (a, b, c, d, e, f) =>
      new Promise((resolve, reject) => {
        call(index, (error, value) => (error === null ? resolve(value) : reject(error)), a, b, c, d, e, f);
      });
    const value = isAsync ? start : (a, b, c, d, e, f) => call(index, undefined, a, b, c, d, e, f);
    Object.defineProperties(value, { name: { value: name }, length: { value: 0 } });
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
};
