// The listeners of one EventTarget. Adding and removing one take constant time, since a long-lived signal sees many.

/** A callback can be registered once for each phase, so its capturing registration needs a key of its own. */
const captureKeys = new WeakMap();

function keyOf(callback, capture) {
  if (!capture) return callback;
  if (!captureKeys.has(callback)) captureKeys.set(callback, {});
  return captureKeys.get(callback);
}

const NONE = Object.freeze([]);

class ListenerTable {
  /** How many listeners of one type it takes to suspect a leak; 0 for never. */
  static defaultLimit = 10;

  #target;
  /** For each type, `{ entries, snapshot }`: a Map in order of registration, and its values as an array or null. */
  #groups = null;
  #hasWarned = false;
  limit = ListenerTable.defaultLimit;
  /** Called with a type and its number of listeners whenever that changes. */
  onChange = null;
  /** The values of `on...` attributes, by type. */
  handlers = null;

  constructor(target) {
    this.#target = target;
  }

  /** `entry` has `callback`, `capture`, `isRemoved` and `onRemove`. Returns false for a duplicate. */
  add(type, entry) {
    this.#groups ??= new Map();
    let group = this.#groups.get(type);
    if (group === undefined) {
      group = { entries: new Map(), snapshot: null };
      this.#groups.set(type, group);
    }
    const key = keyOf(entry.callback, entry.capture);
    if (group.entries.has(key)) return false;
    group.entries.set(key, entry);
    group.snapshot = null;
    const count = group.entries.size;
    if (count > this.limit && this.limit > 0 && !this.#hasWarned) this.#warnOfLeak(type, count);
    this.onChange?.(type, count);
    return true;
  }

  remove(type, callback, capture) {
    const group = this.#groups?.get(type);
    const key = keyOf(callback, capture);
    const entry = group?.entries.get(key);
    if (entry === undefined) return;
    entry.isRemoved = true;
    entry.onRemove?.();
    group.entries.delete(key);
    group.snapshot = null;
    if (group.entries.size === 0) this.#groups.delete(type);
    this.onChange?.(type, group.entries.size);
  }

  /** The entries as they are now. Later changes leave the array alone. */
  snapshot(type) {
    const group = this.#groups?.get(type);
    if (group === undefined) return NONE;
    group.snapshot ??= Array.from(group.entries.values());
    return group.snapshot;
  }

  callbacks(type) {
    return this.snapshot(type).map((entry) => entry.callback);
  }

  count(type) {
    return this.#groups?.get(type)?.entries.size ?? 0;
  }

  types() {
    return Array.from(this.#groups?.keys() ?? NONE);
  }

  setLimit(limit) {
    this.limit = limit;
    this.#hasWarned = false;
  }

  #warnOfLeak(type, count) {
    this.#hasWarned = true;
    const target = this.#target;
    const warning = new Error(
      `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ${target.constructor.name}. ` +
        `MaxListeners is ${this.limit}. Use events.setMaxListeners() to increase limit`,
    );
    Object.assign(warning, { name: 'MaxListenersExceededWarning', target, type, count });
    require('runtime/platform').emitWarning(warning);
  }
}

module.exports = { ListenerTable };
