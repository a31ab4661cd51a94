// MutationObserver: https://dom.spec.whatwg.org/#interface-mutationobserver

const { staticList } = require('browser/dom/lists');
const { observerTicket } = require('browser/loop');
const { checkCallback, defineValueClass } = require('browser/realm/idl');
const { observing } = require('browser/tree/observers');
const { objectOf, recordOf } = require('browser/tree/records');
const { createSlot, defineInterface } = require('runtime/interface');

const observers = createSlot('MutationObserver');

const [MutationRecord, createRecord] = defineValueClass(
  'MutationRecord',
  'type target addedNodes removedNodes previousSibling nextSibling attributeName attributeNamespace oldValue',
);

function publish({ type, target, added = [], removed = [], previous, next, name, oldValue }) {
  return createRecord({
    type,
    target: target.object,
    addedNodes: staticList(added),
    removedNodes: staticList(removed),
    previousSibling: objectOf(previous),
    nextSibling: objectOf(next),
    attributeName: name?.local ?? null,
    attributeNamespace: name?.namespace ?? null,
    oldValue,
  });
}

class Observer {
  order = ++observing.made;
  ticket = observerTicket();
  queue = [];
  nodes = new Set();
  /** Removed nodes that it still watches. */
  transient = new Set();

  constructor(object, callback) {
    this.object = object;
    this.callback = callback;
  }

  takeRecords() {
    return this.queue.splice(0).map(publish);
  }

  register(node, options, isTransient) {
    node.observers = [...(node.observers ?? []), { observer: this, options, isTransient }];
  }

  unregister(node, isTransient) {
    node.observers =
      node.observers?.filter((each) => each.observer !== this || each.isTransient !== isTransient) ?? null;
  }

  addTransient(node, options) {
    this.register(node, options, true);
    this.transient.add(node);
  }

  dropTransient() {
    for (const node of this.transient) this.unregister(node, true);
    this.transient.clear();
  }
}

function optionsFrom(init) {
  const { attributeFilter, attributeOldValue, characterDataOldValue, childList, subtree } = init ?? {};
  const { attributes = attributeFilter !== undefined || attributeOldValue !== undefined } = init ?? {};
  const { characterData = characterDataOldValue !== undefined } = init ?? {};
  if (!childList && !attributes && !characterData)
    throw new TypeError('The options must ask for attributes, characterData or childList.');
  if (((attributeOldValue || attributeFilter) && !attributes) || (characterDataOldValue && !characterData)) {
    throw new TypeError('The options ask for details of a kind of change that they turn off.');
  }
  const oldValues = { attributes: attributeOldValue, characterData: characterDataOldValue };
  return {
    attributes,
    characterData,
    childList,
    subtree,
    oldValues,
    attributeFilter: attributeFilter && Array.from(attributeFilter, String),
  };
}

class MutationObserver {
  constructor(callback) {
    observers.fill(this, new Observer(this, checkCallback(callback)));
  }

  observe(target, init = undefined) {
    const [observer, node, options] = [observers.of(this), recordOf(target), optionsFrom(init)];
    if (observer.nodes.size === 0) observing.count++;
    observer.unregister(node, false);
    observer.register(node, options, false);
    observer.nodes.add(node);
  }

  disconnect() {
    const observer = observers.of(this);
    if (observer.nodes.size > 0) observing.count--;
    for (const node of observer.nodes) observer.unregister(node, false);
    observer.nodes.clear();
    observer.dropTransient();
    observer.queue = [];
  }

  takeRecords() {
    return observers.of(this).takeRecords();
  }
}
defineInterface(MutationObserver);

module.exports = { MutationObserver, MutationRecord };
