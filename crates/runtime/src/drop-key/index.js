// `delete` for a long-lived object whose keys come and go.
//
// Each time that an object's last property is deleted and a different one added, the engine makes a new shape that keeps
// the old one alive. That leak ends once the object has a shape of its own, which deleting an earlier property gives it.

const OWN_SHAPE = Symbol('ownShape');

/** For each object, the one key that has been deleted from it, or else OWN_SHAPE. */
const histories = new WeakMap();

module.exports = function dropKey(object, key) {
  const history = histories.get(object);
  if (history === key || history === OWN_SHAPE) {
    delete object[key];
  } else if (history === undefined) {
    histories.set(object, key);
    delete object[key];
  } else {
    histories.set(object, OWN_SHAPE);
    object[OWN_SHAPE] = true;
    delete object[key];
    delete object[OWN_SHAPE];
  }
};
