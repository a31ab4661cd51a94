// Document: https://dom.spec.whatwg.org/#interface-document and https://html.spec.whatwg.org/multipage/dom.html#document

const mixins = require('browser/dom/mixins');
const { ATTRIBUTE_NAME, ELEMENT_NAME, checkName, namespacedName, remembering } = require('browser/dom/names');
const { Node } = require('browser/dom/node');
const { defineEventHandlers } = require('browser/events/target');
const { GLOBAL } = require('browser/events/types');
const realm = require('browser/realm');
const { defineAccessor, defineMissing, domError, mixIn, notImplemented } = require('browser/realm/idl');
const { cloneNode, createElement } = require('browser/tree/creation');
const { DocumentRecord } = require('browser/tree/document');
const mutation = require('browser/tree/mutation');
const { TYPE, asciiLower, htmlName, nameOf, plainName } = require('browser/tree/names');
const { selectFirst } = require('browser/tree/query');
const { runReactions } = require('browser/tree/reactions');
const { createFragment, createNode, createText, elementOf, objectOf, recordOf } = require('browser/tree/records');
const { defineInterface } = require('runtime/interface');

const lists = () => require('browser/dom/lists');
const parsing = (document) => document.realm.require('browser/html/parser');
const traversal = () => require('browser/dom/traversal');

const elementName = remembering((text) => htmlName(asciiLower(checkName(text, ELEMENT_NAME))));
const collapseSpace = (text) => text.replace(/[\t\n\f\r ]+/g, ' ').replace(/^ | $/g, '');

function refuseIs(options) {
  if (options?.is) throw notImplemented('A customized built-in element');
}

function movable(value) {
  const node = recordOf(value);
  if (node.type === TYPE.document || node.host !== null)
    throw domError('NotSupportedError', 'This node cannot change documents.');
  return node;
}

class Document extends Node {
  constructor() {
    return Object.setPrototypeOf(
      new DocumentRecord(realm, 'application/xml', 'about:blank').object,
      new.target.prototype,
    );
  }

  get body() {
    return objectOf(recordOf(this).body);
  }

  set body(element) {
    const { body, documentElement } = recordOf(this);
    if (elementOf(element).name.html !== 'body' || documentElement === null)
      throw domError('HierarchyRequestError', 'This cannot be the body.');
    if (body === null) mutation.insertChild(recordOf(element), documentElement, null);
    else mutation.replaceChild(body, recordOf(element), documentElement);
  }

  get title() {
    return collapseSpace(selectFirst(recordOf(this), 'title:not(svg *)')?.text ?? '');
  }

  set title(value) {
    const document = recordOf(this);
    let title = selectFirst(document, 'title:not(svg *)');
    if (title === null && document.section('head') === null) return;
    title ??= createNode(document, htmlName('title'));
    if (title.parent === null) mutation.insertChild(title, document.section('head'), null);
    mutation.replaceWithText(`${value}`, title);
  }

  get location() {
    return recordOf(this).isActive ? recordOf(this).realm.global.location : null;
  }

  set location(url) {
    this.location.href = url;
  }

  get cookie() {
    return recordOf(this).isActive ? require('browser/loop/origin').readCookies() : '';
  }

  set cookie(value) {
    if (recordOf(this).isActive) require('browser/loop/origin').writeCookie(`${value}`);
  }

  createElement(name, options = undefined) {
    const document = recordOf(this);
    refuseIs(options);
    const resolved = document.isHtml ? elementName(`${name}`) : plainName(checkName(`${name}`, ELEMENT_NAME));
    return createElement(document, resolved).object;
  }

  createElementNS(namespace, name, options = undefined) {
    refuseIs(options);
    return createElement(recordOf(this), namespacedName(namespace, name, ELEMENT_NAME)).object;
  }

  createDocumentFragment() {
    return createFragment(recordOf(this)).object;
  }

  createTextNode(data) {
    return createText(recordOf(this), `${data}`).object;
  }

  createComment(data) {
    return createNode(recordOf(this), nameOf(TYPE.comment), `${data}`).object;
  }

  createProcessingInstruction(target, data) {
    const node = createNode(recordOf(this), nameOf(TYPE.instruction), `${data}`);
    native('tree').setAttribute(node.id, plainName('name').number, checkName(`${target}`, ELEMENT_NAME));
    return node.object;
  }

  createAttribute(name) {
    return require('browser/dom/attr').createAttr(
      plainName(asciiLower(checkName(`${name}`, ATTRIBUTE_NAME))),
      recordOf(this),
    );
  }

  createEvent(name) {
    const event = require('browser/events/classes').createBlankEvent(`${name}`);
    if (event === undefined) throw domError('NotSupportedError', `'${name}' is not a kind of event.`);
    return event;
  }

  createRange() {
    return require('browser/dom/range').createRange(recordOf(this));
  }

  createNodeIterator(root, whatToShow = -1, filter = null) {
    return traversal().createNodeIterator(recordOf(root), whatToShow >>> 0, filter);
  }

  createTreeWalker(root, whatToShow = -1, filter = null) {
    return traversal().createTreeWalker(recordOf(root), whatToShow >>> 0, filter);
  }

  importNode(node, deep = false) {
    return cloneNode(movable(node), Boolean(deep), recordOf(this)).object;
  }

  adoptNode(node) {
    mutation.adopt(movable(node), recordOf(this));
    runReactions();
    return node;
  }

  getElementsByName(name) {
    const { LiveNodes, NodeList, createList } = lists();
    const selector = `[name="${native('style').escape(`${name}`)}"]`;
    return createList(
      NodeList,
      new LiveNodes(recordOf(this), (root) => require('browser/tree/query').selectNumbers(root, selector)),
    );
  }

  hasFocus() {
    return recordOf(this).isActive;
  }

  getSelection() {
    return recordOf(this).isActive ? recordOf(this).realm.global.getSelection() : null;
  }

  open() {
    parsing(recordOf(this)).open(recordOf(this));
    return this;
  }

  write(...texts) {
    parsing(recordOf(this)).write(recordOf(this), texts.map((text) => `${text}`).join(''));
  }

  writeln(...texts) {
    this.write(...texts, '\n');
  }

  close() {
    recordOf(this).parser?.close();
  }
}

const FACTS = {
  URL: ({ url }) => url,
  documentURI: ({ url }) => url,
  referrer: () => '',
  characterSet: () => 'UTF-8',
  compatMode: ({ isQuirks }) => (isQuirks ? 'BackCompat' : 'CSS1Compat'),
  contentType: ({ contentType }) => contentType,
  readyState: ({ readyState }) => readyState,
  hidden: ({ isActive }) => !isActive,
  visibilityState: ({ isActive }) => (isActive ? 'visible' : 'hidden'),
  currentScript: ({ currentScript }) => objectOf(currentScript),
  defaultView: (document) => (document.isActive ? document.realm.global : null),
  doctype: (document) => objectOf(document.children().find(({ type }) => type === TYPE.doctype)),
  documentElement: ({ documentElement }) => objectOf(documentElement),
  scrollingElement: (document) => objectOf(document.isQuirks ? document.body : document.documentElement),
  head: (document) => objectOf(document.section('head')),
  implementation: (document) => document.part('implementation', require('browser/dom/factories').createImplementation),
  timeline: () => require('browser/style/animation').timeline,
};
for (const [name, selector] of Object.entries({
  forms: 'form',
  images: 'img',
  links: ':is(a, area)[href]',
  scripts: 'script',
})) {
  FACTS[name] = (document) => document.part(name, () => lists().collectionOf(document, selector));
}
for (const [name, read] of Object.entries(FACTS)) {
  defineAccessor(Document.prototype, name, function () {
    return read(recordOf(this));
  });
}
for (const members of ['parentNode', 'idLookup', 'elementLookup', 'treeRoot']) mixIn(mixins[members], Document);
defineEventHandlers(Document.prototype, `${GLOBAL} readystatechange visibilitychange`);
defineMissing(Document.prototype, 'document', 'elementFromPoint evaluate execCommand');
defineInterface(Document);

class HTMLDocument extends Document {}
defineInterface(HTMLDocument);

module.exports = { Document, HTMLDocument, collapseSpace };
