// Mutation records on their way to observers: https://dom.spec.whatwg.org/#mutation-observers

const { invoke } = require('browser/loop');

const { enqueueMicrotask } = native('context');

/** `count` is how many observers have registrations; while it is zero, mutations skip all this. */
const observing = { count: 0, made: 0 };
let pending = new Set();
let signalledSlots = new Set();
let isQueued = false;

function notify() {
  const observers = Array.from(pending).sort((a, b) => a.order - b.order);
  const slots = signalledSlots;
  isQueued = false;
  pending = new Set();
  signalledSlots = new Set();
  for (const observer of observers) {
    const mutations = observer.takeRecords();
    observer.dropTransient();
    if (mutations.length === 0) continue;
    invoke(observer.callback, observer.object, [mutations, observer.object], observer.ticket);
  }
  for (const slot of slots) {
    slot.document.realm.require('browser/events/target').fire(slot.object, 'slotchange', { bubbles: true });
  }
}

function queueNotification() {
  if (!isQueued) enqueueMicrotask(notify);
  isQueued = true;
}

/** `mutation` has `type`, and `name` and `oldValue` or else `added`, `removed`, `previous` and `next`. */
function queueMutation(target, mutation) {
  const { type, name } = mutation;
  const wantsOldValue = new Map();
  for (let node = target; node !== null; node = node.parent) {
    for (const { observer, options } of node.observers ?? []) {
      if (!options[type] || (node !== target && !options.subtree)) continue;
      const filter = type === 'attributes' ? options.attributeFilter : undefined;
      if (filter !== undefined && (name.namespace !== null || !filter.includes(name.local))) continue;
      wantsOldValue.set(observer, wantsOldValue.get(observer) || options.oldValues[type]);
    }
  }
  for (const [observer, wants] of wantsOldValue) {
    observer.queue.push({ ...mutation, target, oldValue: wants ? mutation.oldValue : null });
    pending.add(observer);
    queueNotification();
  }
}

/** A removed node stays under the eye of its ancestors' observers until their next delivery. */
function keepObserving(removed, parent) {
  for (let node = parent; node !== null; node = node.parent) {
    for (const { observer, options } of node.observers ?? []) {
      if (!options.subtree) continue;
      observer.addTransient(removed, options);
      pending.add(observer);
      queueNotification();
    }
  }
}

function signalSlot(slot) {
  if (slot === null) return;
  signalledSlots.add(slot);
  queueNotification();
}

module.exports = { keepObserving, observing, queueMutation, signalSlot };
