// The two built-in queuing strategies: https://streams.spec.whatwg.org/#qs

const { defineInterface } = require('runtime/interface');
const { validateObject } = require('runtime/validate');

function highWaterMarkFrom(init) {
  validateObject(init, 'init');
  const { highWaterMark } = init;
  if (highWaterMark !== undefined) return +highWaterMark;
  throw require('runtime/errors').codedError(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
}

function defineStrategy(name, { size }) {
  const { [name]: Strategy } = {
    [name]: class {
      #highWaterMark;
      #size = size;

      constructor(init) {
        this.#highWaterMark = highWaterMarkFrom(init);
      }

      get highWaterMark() {
        return this.#highWaterMark;
      }

      get size() {
        return this.#size;
      }
    },
  };
  defineInterface(Strategy, ({ highWaterMark }) => ({ highWaterMark }));
  return Strategy;
}

exports.ByteLengthQueuingStrategy = defineStrategy('ByteLengthQueuingStrategy', { size: (chunk) => chunk.byteLength });
exports.CountQueuingStrategy = defineStrategy('CountQueuingStrategy', { size: () => 1 });
