// `process.finalization`: callbacks at exit, for the objects that are still alive then.

const process = require('node/process');

/** The registrations for one event of `process`, which is listened to only while there are some. */
class Waiting {
  entries = new Set();
  collected = new FinalizationRegistry((entry) => this.remove(entry));

  constructor(event) {
    this.event = event;
  }

  listener = () => {
    for (const entry of this.entries) {
      const { reference, callback } = entry;
      const object = reference.deref();
      this.remove(entry);
      if (object !== undefined) callback(object, this.event);
    }
  };

  add(object, callback) {
    if (Object(object) !== object) throw require('runtime/errors').invalidArgType('obj', 'Object', object);
    const entry = { reference: new WeakRef(object), callback };
    if (this.entries.size === 0) process.on(this.event, this.listener);
    this.entries.add(entry);
    this.collected.register(object, entry, entry);
    return () => this.remove(entry);
  }

  remove(entry) {
    this.collected.unregister(entry);
    if (this.entries.delete(entry) && this.entries.size === 0) process.off(this.event, this.listener);
  }

  removeAllOf(object) {
    for (const entry of this.entries) if (entry.reference.deref() === object) this.remove(entry);
  }
}

const [atExit, beforeExit] = [new Waiting('exit'), new Waiting('beforeExit')];

exports.finalization = {
  register: (object, callback) => atExit.add(object, callback),
  registerBeforeExit: (object, callback) => beforeExit.add(object, callback),
  unregister(object) {
    atExit.removeAllOf(object);
    beforeExit.removeAllOf(object);
  },
};
