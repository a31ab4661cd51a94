// Making elements and whole trees: by name, from HTML, and by cloning.

const { announceAttributes } = require('browser/tree/attributes');
const { noticedIn } = require('browser/tree/mutation');
const { TYPE, htmlName } = require('browser/tree/names');
const { claim, construct, definitionFor, runReactions, tryUpgrade } = require('browser/tree/reactions');
const { REACH, createNode, existingRecord, recordFor, sweepIfDue } = require('browser/tree/records');

const tree = native('tree');

/** Runs the constructor of an element that has no attributes yet. Gives whether it became a custom element. */
function constructNow(element, definition) {
  const { realm } = element.document;
  claim(element);
  const isDefined = construct(element, definition, () => {
    if (element.attributeNames().length === 0 && element.length === 0 && element.parent === null) return;
    const { DOMException } = realm.require('runtime/exception');
    throw new DOMException('A new custom element must have no attributes, children or parent.', 'NotSupportedError');
  });
  if (!isDefined)
    Object.setPrototypeOf(element.object, realm.require('browser/html/element').HTMLUnknownElement.prototype);
  return isDefined;
}

function createElement(document, name) {
  const element = createNode(document, name);
  const definition = definitionFor(element);
  if (definition !== undefined) constructNow(element, definition);
  return element;
}

function wake(root) {
  for (const element of noticedIn(root)) {
    announceAttributes(element);
    tryUpgrade(element);
  }
}

/** A fragment of `document` with what `html` means inside `context`. Its scripts never run unless `mayRunScripts`. */
function parseFragment(html, context, document = context.document, mayRunScripts = false) {
  sweepIfDue();
  const name = context.type === TYPE.element ? context.name : htmlName('body');
  const fragment = recordFor(native('parser').parseFragment(name.number, html, document.isActive), document);
  if (!mayRunScripts && /<script/i.test(html)) disarmScripts(fragment);
  wake(fragment);
  return fragment;
}

function disarmScripts(root) {
  for (const element of noticedIn(root)) if (element.name.html === 'script') element.state.hasStarted = true;
}

/** Copies what the tree does not hold, such as the value of an input, from the nodes that have records. */
function copyStates(original, copy) {
  const copies = tree.subtree(copy.id, REACH.children);
  const originals = copies.length === 1 ? [original.id] : tree.subtree(original.id, REACH.children);
  for (let i = 0; i < originals.length; i++) {
    const record = existingRecord(originals[i]);
    if (record?.isCharacterData && record.state !== null) copy.related(copies[i]).state = record.state;
    else record?.steps.cloned?.(record, copy.related(copies[i]));
  }
}

function cloneNode(node, isDeep, document = node.document) {
  sweepIfDue();
  const isDocument = node.type === TYPE.document;
  const copy = isDocument
    ? new node.constructor(node.realm, node.contentType, node.url)
    : recordFor(tree.cloneNode(node.id), document);
  if (isDeep) tree.cloneChildren(node.id, copy.id);
  copyStates(node, copy);
  wake(copy);
  runReactions();
  return copy;
}

module.exports = { cloneNode, constructNow, createElement, disarmScripts, parseFragment };
