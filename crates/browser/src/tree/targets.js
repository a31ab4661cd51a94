// The hidden state of every event target. That of a node is its record; any other has only `listeners`.

const { Existing } = require('runtime/interface');

/** Not a `createSlot`: those share their code, and this lookup is on the path of every DOM call. */
class Target extends Existing {
  #state;

  constructor(object, state) {
    super(object);
    this.#state = state;
  }

  static stateOf(value) {
    return typeof value === 'object' && value !== null && #state in value ? value.#state : undefined;
  }
}

function makeTarget(object, state) {
  new Target(object, state);
  return object;
}

module.exports = { makeTarget, stateOf: Target.stateOf };
