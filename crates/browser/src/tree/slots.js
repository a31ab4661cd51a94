// Which slot shows which of a host's children: https://dom.spec.whatwg.org/#shadow-tree-slots
// A shadow root's state maps each name to the first slot that has it.

const { TYPE } = require('browser/tree/names');
const { signalSlot } = require('browser/tree/observers');
const { selectAll } = require('browser/tree/query');

/** Null for a node that no slot can show. */
function slotNameOf(node) {
  if (node.type === TYPE.element) return node.attribute('slot') ?? '';
  return node.type === TYPE.text ? '' : null;
}

const slotNamed = (host, name) => host?.shadow?.state.slots.get(name) ?? null;
const assignedSlot = (node) => slotNamed(node.parent, slotNameOf(node));

function assignedNodes(slot) {
  const { host } = slot.root;
  const name = slot.attribute('name') ?? '';
  return slotNamed(host, name) === slot ? host.children().filter((child) => slotNameOf(child) === name) : [];
}

/** For when a slot of `shadow` has come, gone or been renamed. */
function reassign(shadow) {
  const before = shadow.state.slots;
  const slots = new Map();
  for (const slot of selectAll(shadow, 'slot')) {
    const name = slot.attribute('name') ?? '';
    if (!slots.has(name)) slots.set(name, slot);
  }
  shadow.state.slots = slots;
  const used = new Set(shadow.host.children().map(slotNameOf));
  for (const [name, slot] of [...slots, ...before]) {
    if (used.has(name) && slots.get(name) !== before.get(name)) signalSlot(slot);
  }
}

/** For when `child` has been inserted in or removed from `parent`. */
function childChanged(parent, child) {
  if (parent.shadow !== null) signalSlot(slotNamed(parent, slotNameOf(child)));
  const isFallback = parent.name.html === 'slot';
  const noticed = child.all(native('tree').noticedIn(child.id, 0));
  const hasSlot = noticed.some((element) => element.name.html === 'slot');
  if ((!isFallback && !hasSlot) || parent.root.host === null) return;
  if (isFallback && assignedNodes(parent).length === 0) signalSlot(parent);
  if (hasSlot) reassign(parent.root);
}

function attributeChanged(element, local, oldValue, value) {
  if ((oldValue ?? '') === (value ?? '')) return;
  if (local === 'slot') {
    signalSlot(slotNamed(element.parent, oldValue ?? ''));
    signalSlot(slotNamed(element.parent, value ?? ''));
  } else if (local === 'name' && element.name.html === 'slot' && element.root.host !== null) {
    reassign(element.root);
  }
}

module.exports = { assignedNodes, assignedSlot, attributeChanged, childChanged };
