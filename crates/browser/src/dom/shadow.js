// Shadow roots and slots: https://dom.spec.whatwg.org/#interface-shadowroot

const { DocumentFragment } = require('browser/dom/leaves');
const mixins = require('browser/dom/mixins');
const { defineEventHandler } = require('browser/events/target');
const { defineElement, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { checkChoice, domError, mixIn, notImplemented } = require('browser/realm/idl');
const { watchers } = require('browser/tree/mutation');
const { TYPE } = require('browser/tree/names');
const { elementOf, objectOf, recordOf } = require('browser/tree/records');
const slots = require('browser/tree/slots');
const { defineInterface, refuseConstruction } = require('runtime/interface');

const HOSTS = /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span|.*-.*)$/;

class ShadowRoot extends DocumentFragment {
  constructor() {
    super(refuseConstruction());
  }

  get host() {
    return recordOf(this).host.object;
  }

  get mode() {
    return recordOf(this).state.mode;
  }

  get delegatesFocus() {
    return recordOf(this).state.delegatesFocus;
  }
}
mixIn(mixins.markup, ShadowRoot);
mixIn(mixins.treeRoot, ShadowRoot);
defineEventHandler(ShadowRoot.prototype, 'slotchange');
defineInterface(ShadowRoot);

function attachShadow(host, init) {
  const mode = checkChoice(init?.mode, ['open', 'closed']);
  if (init.slotAssignment === 'manual') throw notImplemented('Manual slot assignment');
  if (!HOSTS.test(host.name.html) || host.shadow !== null)
    throw domError('NotSupportedError', 'This element cannot take a shadow root.');
  watchers.slots = slots;
  const state = { mode, delegatesFocus: Boolean(init.delegatesFocus), slots: new Map() };
  host.shadow = Object.assign(host.related(native('tree').attachShadow(host.id)), { host, state });
  return host.shadow.object;
}

const isSlot = (node) => node.name.html === 'slot' && node.root.host !== null;

function flatten(slot) {
  const assigned = slots.assignedNodes(slot);
  const shown = assigned.length > 0 ? assigned : slot.children().filter(({ type }) => type <= TYPE.text);
  return shown.flatMap((node) => (isSlot(node) ? flatten(node) : node));
}

class HTMLSlotElement extends HTMLElement {
  assignedNodes(options = undefined) {
    const slot = elementOf(this);
    return (options?.flatten && isSlot(slot) ? flatten(slot) : slots.assignedNodes(slot)).map(objectOf);
  }

  assignedElements(options = undefined) {
    return this.assignedNodes(options).filter((node) => node.nodeType === TYPE.element);
  }
}
reflect(HTMLSlotElement, { name: 'string' });
defineElement(HTMLSlotElement);

module.exports = { HTMLSlotElement, ShadowRoot, attachShadow };
