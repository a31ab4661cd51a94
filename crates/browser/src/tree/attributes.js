// Changing attributes: https://dom.spec.whatwg.org/#concept-element-attributes-change

const { watchers } = require('browser/tree/mutation');
const { plainName } = require('browser/tree/names');
const { observing, queueMutation } = require('browser/tree/observers');
const { reactToAttribute, runReactions } = require('browser/tree/reactions');
const { changes, noteChange } = require('browser/tree/records');

const tree = native('tree');

/** A `value` of null removes the attribute. */
function changeAttribute(element, name, value) {
  const { id } = element;
  const oldValue = tree.attribute(id, name.number);
  if (value === null && oldValue === null) return;
  if (element.parts !== null) element.parts.attrs?.changing(name, oldValue, value);
  if (value === null) tree.removeAttribute(id, name.number);
  else tree.setAttribute(id, name.number, value);
  if (name.local === 'class') changes.classes++;
  noteChange();
  if (observing.count > 0) queueMutation(element, { type: 'attributes', name, oldValue });
  if (element.custom !== null) reactToAttribute(element, name, oldValue, value);
  if (name.isHandler)
    element.document.realm.require('browser/events/handlers').setHandlerSource(element, name.local, value);
  if (name.namespace === null) {
    watchers.slots?.attributeChanged(element, name.local, oldValue, value);
    element.steps.attributeChanged?.(element, name.local, oldValue, value);
  }
  runReactions();
}

const setAttribute = (element, local, value) => changeAttribute(element, plainName(local), value);

function toggleAttribute(element, local, isPresent) {
  setAttribute(element, local, isPresent ? '' : null);
}

/** For an element that was parsed or cloned with its attributes in place. */
function announceAttributes(element) {
  if (element.steps.attributeChanged === null) return;
  for (const { local, namespace } of element.attributeNames()) {
    if (namespace === null) element.steps.attributeChanged(element, local, null, element.attribute(local));
  }
}

module.exports = { announceAttributes, changeAttribute, setAttribute, toggleAttribute };
