// PerformanceObserver: https://w3c.github.io/performance-timeline/#the-performanceobserver-interface

const { invalidArgType, invalidArgValue, missingArgs, notImplemented } = require('runtime/errors');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');
const timeline = require('runtime/performance/timeline');
const { validateFunction, validateObject } = require('runtime/validate');

/** The types for which entries are made. As the specification says, asking for another is ignored. */
const ENTRY_TYPES = Object.freeze(['function', 'mark', 'measure', 'resource']);

/** Node makes these too. Throwing for them would stop metrics packages from starting, so they get a warning. */
const MISSING_TYPES = ['dns', 'gc', 'http', 'http2', 'net', 'quic'];

function warnOfMissingTypes(types) {
  for (const type of types) {
    if (MISSING_TYPES.includes(type))
      require('runtime/platform').emitWarning(notImplemented(`Observing '${type}' entries`));
  }
}

const listSlot = createSlot('PerformanceObserverEntryList');

class PerformanceObserverEntryList {
  constructor() {
    refuseConstruction();
  }

  getEntries() {
    return timeline.select(listSlot.of(this));
  }

  getEntriesByType(type) {
    if (arguments.length === 0) throw missingArgs('type');
    return timeline.select(listSlot.of(this), `${type}`);
  }

  getEntriesByName(name, type = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    return timeline.select(listSlot.of(this), type ?? undefined, `${name}`);
  }
}
defineInterface(PerformanceObserverEntryList, (list) => list.getEntries());

/** The subscriptions that have entries to deliver, all in the one task that is queued while there are any. */
const pending = new Set();

function deliverPending() {
  const batch = Array.from(pending);
  pending.clear();
  for (const subscription of batch) subscription.deliver();
}

class Subscription {
  types = new Set();
  entries = [];
  /** 'single' or 'multiple', by the form of the first `observe`, which later calls must keep to. */
  form = null;

  constructor(observer, callback) {
    this.observer = observer;
    this.callback = callback;
  }

  offer(entry) {
    if (!this.types.has(entry.entryType)) return;
    this.entries.push(entry);
    if (pending.size === 0) require('runtime/platform').queueTask(deliverPending);
    pending.add(this);
  }

  deliver() {
    if (this.entries.length === 0) return;
    const list = listSlot.fill(Object.create(PerformanceObserverEntryList.prototype), this.entries.splice(0));
    try {
      this.callback.call(this.observer, list, this.observer);
    } catch (error) {
      require('runtime/platform').reportError(error);
    }
  }

  keepTo(form) {
    this.form ??= form;
    if (this.form === form) return;
    const { DOMException } = require('runtime/exception');
    const observations = form === 'single' ? 'single observation' : 'multiple observations';
    throw new DOMException(`PerformanceObserver can not change to ${observations}`, 'InvalidModificationError');
  }
}

const observerSlot = createSlot('PerformanceObserver');

class PerformanceObserver {
  constructor(callback) {
    validateFunction(callback, 'callback');
    observerSlot.fill(this, new Subscription(this, callback));
  }

  static get supportedEntryTypes() {
    return ENTRY_TYPES;
  }

  observe(options = {}) {
    const subscription = observerSlot.of(this);
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    if (entryTypes === undefined && type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    if (entryTypes !== undefined && type !== undefined) {
      throw invalidArgValue(
        'options.entryTypes',
        entryTypes,
        'options.entryTypes can not set with options.type together',
      );
    }
    subscription.keepTo(type === undefined ? 'multiple' : 'single');
    if (type === undefined) {
      if (!Array.isArray(entryTypes)) throw invalidArgType('options.entryTypes', 'string[]', entryTypes);
      subscription.types = new Set(entryTypes);
    } else {
      subscription.types.add(type);
      if (buffered) for (const entry of timeline.find(type)) subscription.offer(entry);
    }
    warnOfMissingTypes(entryTypes ?? [type]);
    timeline.subscribers.add(subscription);
  }

  disconnect() {
    const subscription = observerSlot.of(this);
    timeline.subscribers.delete(subscription);
    Object.assign(subscription, { types: new Set(), entries: [], form: null });
  }

  takeRecords() {
    return observerSlot.of(this).entries.splice(0);
  }
}
defineInterface(PerformanceObserver, (observer) => {
  const subscription = observerSlot.of(observer);
  return {
    connected: timeline.subscribers.has(subscription),
    pending: pending.has(subscription),
    entryTypes: Array.from(subscription.types),
    buffer: subscription.entries,
  };
});

module.exports = { PerformanceObserver, PerformanceObserverEntryList };
