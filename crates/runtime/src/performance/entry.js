// PerformanceEntry: https://w3c.github.io/performance-timeline/#the-performanceentry-interface

const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

/** An entry's fields, in the order in which `toJSON` gives them. */
const entrySlot = createSlot('PerformanceEntry');

/** Gives `Class` a getter for each of the fields `names`. */
function defineFields(Class, names) {
  for (const name of names) {
    Object.defineProperty(Class.prototype, name, {
      enumerable: true,
      configurable: true,
      get() {
        return entrySlot.of(this)[name];
      },
    });
  }
}

const createEntry = (Class, fields) => entrySlot.fill(Object.create(Class.prototype), fields);

class PerformanceEntry {
  constructor() {
    refuseConstruction();
  }

  toJSON() {
    return { ...entrySlot.of(this) };
  }
}
defineFields(PerformanceEntry, ['name', 'entryType', 'startTime', 'duration']);
defineInterface(PerformanceEntry, (entry) => entry.toJSON());

/** The entries of the types that only Node has. */
class PerformanceNodeEntry extends PerformanceEntry {}
defineFields(PerformanceNodeEntry, ['detail']);

module.exports = { PerformanceEntry, PerformanceNodeEntry, createEntry, defineFields };
