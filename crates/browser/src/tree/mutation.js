// Changing the tree: https://dom.spec.whatwg.org/#mutation-algorithms
// The functions that DOM calls map to end by running custom element reactions; `insert` and `remove` do not.

const { TYPE } = require('browser/tree/names');
const { keepObserving, observing, queueMutation } = require('browser/tree/observers');
const { react, runReactions, tryUpgrade } = require('browser/tree/reactions');
const { REACH, createText, existingRecord, noteChange, noteChildChange } = require('browser/tree/records');

const tree = native('tree');

/** `slots` is that module once there is a shadow root. `cursors` holds weak references to ranges and iterators. */
const watchers = { slots: null, cursors: new Set() };

function tellCursors(method, ...details) {
  for (const reference of watchers.cursors) {
    const cursor = reference.deref();
    if (cursor === undefined) watchers.cursors.delete(reference);
    else cursor[method]?.(...details);
  }
}

function refusal(node, name, message) {
  return new (node.document.realm.require('runtime/exception').DOMException)(message, name);
}

/** A document has at most one element and one doctype, in that order, and no text. */
function fitsInDocument(node, document, before, replaced) {
  const added = node.type === TYPE.fragment ? node.children() : [node];
  const children = document.children();
  children.splice(
    before === null ? children.length : children.indexOf(before),
    0,
    ...added.map(({ type }) => ({ type })),
  );
  const types = children.filter((child) => child !== replaced).map(({ type }) => type);
  const isSingle = (type) => types.indexOf(type) === types.lastIndexOf(type);
  const isOrdered = !types.includes(TYPE.element) || types.indexOf(TYPE.doctype) < types.indexOf(TYPE.element);
  return !types.includes(TYPE.text) && isSingle(TYPE.element) && isSingle(TYPE.doctype) && isOrdered;
}

function checkInsertion(node, parent, before, replaced = null) {
  const { type } = parent;
  const isContainer = type === TYPE.element || type === TYPE.fragment || type === TYPE.document;
  if (!isContainer || node.contains(parent, REACH.all)) {
    throw refusal(parent, 'HierarchyRequestError', 'The new child contains the parent, or the parent takes none.');
  }
  if (before !== null && before.parent !== parent) {
    throw refusal(parent, 'NotFoundError', 'The reference node is not a child of this node.');
  }
  const isMisplaced =
    type === TYPE.document ? !fitsInDocument(node, parent, before, replaced) : node.type === TYPE.doctype;
  if (isMisplaced || node.type === TYPE.document) {
    throw refusal(parent, 'HierarchyRequestError', 'A node of this type may not be inserted here.');
  }
}

const noticedIn = (node) => node.all(tree.noticedIn(node.id, REACH.shadowRoots));

function queueChildList(parent, added, removed, previous, next) {
  if (observing.count === 0 || added.length + removed.length === 0) return;
  queueMutation(parent, { type: 'childList', added, removed, previous, next });
}

function remove(node, isQuiet = false) {
  const { parent, document } = node;
  if (parent === null) return;
  if (watchers.cursors.size > 0) tellCursors('removing', node, parent);
  const isObserved = observing.count > 0;
  const previous = isObserved ? node.previous : null;
  const next = isObserved ? node.next : null;
  const hasNoticed = tree.remove(node.id);
  noteChildChange(parent, node);
  watchers.slots?.childChanged(parent, node);
  if (document.focused !== null && !document.focused.isConnected) document.focused = null;
  node.steps.removed?.(node, parent);
  if (hasNoticed) {
    for (const element of noticedIn(node)) {
      if (element.custom !== null) react(element, 'disconnectedCallback');
      element.steps.disconnected?.(element);
    }
  }
  if (isObserved) keepObserving(node, parent);
  if (isObserved && !isQuiet) queueChildList(parent, [], [node], previous, next);
  parent.steps.childrenChanged?.(parent);
}

function adopt(node, document) {
  remove(node);
  const former = node.document;
  if (former === document) return;
  for (const number of tree.subtree(node.id, REACH.shadowRoots)) {
    const record = existingRecord(number);
    if (record === undefined) continue;
    record.document = document;
    if (record.custom !== null) react(record, 'adoptedCallback', [former.object, document.object]);
  }
}

/** Empties a fragment, or else gives the node alone. */
function nodesOf(node) {
  if (node.type !== TYPE.fragment) return [node];
  const children = node.children();
  for (let i = 0; i < children.length; i++) remove(children[i], true);
  queueChildList(node, [], children, null, null);
  return children;
}

/** `change`, if given, replaces the mutation record's `removed`, `previous` and `next`. */
function insert(node, parent, before, change = null) {
  const nodes = node === null ? [] : nodesOf(node);
  let connected = null;
  for (let i = 0; i < nodes.length; i++) {
    const each = nodes[i];
    adopt(each, parent.document);
    const hasNoticed = tree.insert(parent.id, each.id, before?.id);
    noteChildChange(parent, each);
    if (watchers.cursors.size > 0) tellCursors('inserted', each, parent);
    watchers.slots?.childChanged(parent, each);
    each.steps.inserted?.(each, parent);
    if (!hasNoticed) continue;
    for (const element of noticedIn(each)) {
      if (element.custom !== null) react(element, 'connectedCallback');
      else tryUpgrade(element);
      connected ??= [];
      connected.push(element);
    }
  }
  if (observing.count > 0) {
    const { removed, previous, next } = change ?? { removed: [], previous: nodes[0]?.previous, next: before };
    queueChildList(parent, nodes, removed, previous, next);
  }
  if (nodes.length > 0) parent.steps.childrenChanged?.(parent);
  // Only now, since these may run scripts, which are to see the whole insertion.
  if (connected === null) return;
  for (const element of connected) if (element.isConnected) element.steps.connected?.(element);
}

function insertChild(node, parent, before) {
  checkInsertion(node, parent, before);
  insert(node, parent, before === node ? node.next : before);
  runReactions();
}

function removeChild(node) {
  remove(node);
  runReactions();
}

function replaceChild(child, node, parent) {
  checkInsertion(node, parent, child, child);
  const next = child.next === node ? node.next : child.next;
  if (node !== child) remove(node);
  const { previous } = child;
  remove(child, true);
  insert(node, parent, next, { removed: [child], previous, next });
  runReactions();
}

/** `node` may be null. */
function replaceAll(node, parent) {
  if (node !== null) remove(node);
  const removed = parent.children();
  for (let i = 0; i < removed.length; i++) remove(removed[i], true);
  insert(node, parent, null, { removed, previous: null, next: null });
  runReactions();
}

function replaceWithText(text, parent) {
  replaceAll(text === '' ? null : createText(parent.document, text), parent);
}

/** https://dom.spec.whatwg.org/#concept-cd-replace */
function replaceData(node, offset, count, data) {
  const oldValue = node.text;
  if (offset > oldValue.length) throw refusal(node, 'IndexSizeError', `The offset ${offset} is beyond the end.`);
  const end = Math.min(offset + count, oldValue.length);
  if (observing.count > 0) queueMutation(node, { type: 'characterData', oldValue });
  const text = oldValue.slice(0, offset) + data + oldValue.slice(end);
  tree.setText(node.id, text);
  // The tree holds UTF-8, which has no lone surrogates.
  node.state = text.isWellFormed() ? null : text;
  noteChange();
  if (watchers.cursors.size > 0) tellCursors('replacedData', node, offset, end, data.length);
  const { parent } = node;
  parent?.steps.childrenChanged?.(parent);
}

function splitText(node, offset) {
  const { text, parent } = node;
  if (offset > text.length) throw refusal(node, 'IndexSizeError', `The offset ${offset} is beyond the end.`);
  const rest = createText(node.document, text.slice(offset));
  if (parent !== null) {
    insert(rest, parent, node.next);
    tellCursors('split', node, offset, rest);
  }
  replaceData(node, offset, text.length, '');
  return rest;
}

module.exports = {
  adopt,
  checkInsertion,
  insert,
  insertChild,
  noticedIn,
  refusal,
  remove,
  removeChild,
  replaceAll,
  replaceChild,
  replaceData,
  replaceWithText,
  splitText,
  tellCursors,
  watchers,
};
