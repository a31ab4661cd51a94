// A document's parser: its pauses for scripts, `document.write`, and the events that end loading.
// https://html.spec.whatwg.org/multipage/parsing.html#overview-of-the-parsing-model

const { fire, fireEvent } = require('browser/events/target');
const { SOURCE, checkpointIfIdle, queueTask } = require('browser/loop');
const realm = require('browser/realm');
const { announceAttributes, changeAttribute } = require('browser/tree/attributes');
const { constructNow, disarmScripts } = require('browser/tree/creation');
const { DocumentRecord } = require('browser/tree/document');
const { insert, remove, replaceAll, replaceData, watchers } = require('browser/tree/mutation');
const { nameOf } = require('browser/tree/names');
const { observing } = require('browser/tree/observers');
const { definitionFor, reactToAllAttributes, runReactions } = require('browser/tree/reactions');
const { changes, createText, existingRecord, noteChange, recordFor } = require('browser/tree/records');

const natives = native('parser');
const tree = native('tree');

function setReadyState(document, state) {
  if (document.readyState === state) return;
  document.readyState = state;
  fire(document.object, 'readystatechange');
}

/** The constructor of a custom element runs before the element has its attributes. */
function constructParsed(element, definition) {
  const attributes = element.attributeNames().map(({ number }) => [number, tree.attribute(element.id, number)]);
  checkpointIfIdle();
  for (const [name] of attributes) tree.removeAttribute(element.id, name);
  const isDefined = constructNow(element, definition);
  for (const [name, value] of attributes) tree.setAttribute(element.id, name, value);
  if (isDefined) reactToAllAttributes(element);
  runReactions();
}

class Parser {
  /** The script that parsing waits for. */
  blocker = null;
  /** The scripts that run once parsing has ended, in order. */
  deferred = [];
  /** For each of its scripts that is running, what that has written and a blocking script keeps from being parsed. */
  #heldBack = [];
  #unread = '';
  #isEnded = false;
  #seen = new WeakSet();

  /** The parser of `document.open` waits for `document.close`. */
  constructor(document, isOpen) {
    this.document = document;
    this.isOpen = isOpen;
    this.handle = natives.createParser(document.id, document.isActive);
    tree.setPinned(document.id, true);
    document.parser = this;
    document.readyState = 'loading';
  }

  get isAtInsertionPoint() {
    return this.isOpen || this.#heldBack.length > 0;
  }

  /** Inside a template's contents, nodes belong to another document. */
  #record(number) {
    if (number === 0) return null;
    const owner = () =>
      tree.isConnected(number) || tree.link(tree.root(number)) === 0 ? this.document : this.document.inert;
    return existingRecord(number) ?? recordFor(number, owner());
  }

  #insert(number, parent, before) {
    const node = recordFor(number, parent.document);
    if (!this.#seen.has(node) && node.parent === null) {
      this.#seen.add(node);
      if (node.name.html === 'script' && parent.isConnected) node.state.parser = this;
      const definition = node.custom === null ? definitionFor(node) : undefined;
      if (definition !== undefined) constructParsed(node, definition);
      announceAttributes(node);
    }
    insert(node, parent, before?.parent === parent ? before : null);
    runReactions();
  }

  /** Rust applies the edits that nothing can observe, and hands over the others. */
  #applyEdits() {
    while (this.document.parser === this) {
      const isObserved = observing.count > 0 || watchers.slots !== null || watchers.cursors.size > 0;
      const edit = natives.nextEdit(this.handle, isObserved);
      changes.parses++;
      noteChange();
      if (edit === undefined) return;
      const [kind, first, second, third, text] = edit;
      const node = kind === 'insert' ? null : this.#record(first);
      if (kind === 'insert') this.#insert(first, this.#record(second), this.#record(third));
      else if (kind === 'attribute') changeAttribute(node, nameOf(second), text);
      else if (kind === 'remove') remove(node);
      else if (kind === 'move') for (const child of node.children()) insert(child, this.#record(second), null);
      else if (node !== null) replaceData(node, node.length, 0, text);
      else insert(createText(this.document, text), this.#record(second), this.#record(third));
    }
  }

  /** Runs `steps`, which may write. What they write goes before `tail`. Gives the text that is left to parse. */
  #atInsertionPoint(tail, steps) {
    this.#heldBack.push('');
    steps();
    return this.#heldBack.pop() + tail;
  }

  /** Parses `text` until a script blocks, and gives what is left of it. */
  #parse(text) {
    let rest = text;
    while (this.blocker === null && this.document.parser === this) {
      const stop = natives.feed(this.handle, rest);
      this.#applyEdits();
      if (stop === undefined) return '';
      const script = this.#record(stop[0]);
      rest = '';
      if (script.state?.parser !== this) continue;
      checkpointIfIdle();
      rest = this.#atInsertionPoint(natives.takeUnread(this.handle), () => script.state.prepare(stop[1]));
    }
    return rest;
  }

  write(text) {
    const rest = this.#parse(text);
    if (this.#heldBack.length > 0) this.#heldBack[this.#heldBack.length - 1] += rest;
    else this.#unread += rest;
  }

  start(html) {
    this.#unread = html;
    this.resume();
  }

  /** Called whenever one of its scripts has become ready. */
  resume() {
    if (this.document.parser !== this || this.#heldBack.length > 0) return;
    const { blocker } = this;
    if (blocker?.isReady) {
      this.blocker = null;
      this.#unread = this.#atInsertionPoint(this.#unread, () => blocker.execute());
    }
    if (!this.#isEnded) this.#unread = this.#parse(this.#unread);
    if (this.blocker === null && !this.isOpen && this.document.parser === this) this.#end();
  }

  close() {
    this.isOpen = false;
    this.resume();
  }

  abort() {
    natives.release(this.handle);
    tree.setPinned(this.document.id, false);
    this.document.parser = null;
  }

  /** https://html.spec.whatwg.org/multipage/parsing.html#the-end */
  #end() {
    const { document, deferred } = this;
    if (!this.#isEnded) {
      this.#isEnded = true;
      document.isQuirks = natives.end(this.handle) && document.url !== 'about:srcdoc';
      this.#applyEdits();
      setReadyState(document, document.isActive ? 'interactive' : 'complete');
    }
    while (deferred[0]?.isReady && document.parser === this) deferred.shift().execute();
    if (deferred.length > 0 || document.parser !== this) return;
    this.abort();
    if (!document.isActive) return;
    fire(document.object, 'DOMContentLoaded', { bubbles: true });
    const first = require('browser/tree/query').selectFirst(document, '[autofocus]');
    if (first !== null) require('browser/input/focus').queueAutofocus(first);
    finishLoading(document);
  }
}

function finishLoading(document) {
  const load = () => {
    if (!document.isActive || document.parser !== null) return;
    if (document.isLoadDelayed) return finishLoading(document);
    const { Event } = require('runtime/event/event');
    setReadyState(document, 'complete');
    fireEvent(realm.global, new Event('load'), document.object);
    realm.onLoaded?.();
    if (require('browser/events/target').listenersOf(realm.global).count('pageshow') === 0) return;
    const { PageTransitionEvent } = require('browser/events/classes');
    fireEvent(realm.global, new PageTransitionEvent('pageshow', { bubbles: true, cancelable: true }), document.object);
  };
  // With nothing to wait for, Chromium fires `load` in the same task as `DOMContentLoaded`.
  if (document.isLoadDelayed) document.whenLoadable(() => queueTask(SOURCE.dom, load));
  else load();
}

function parseInto(document, html) {
  new Parser(document, false).start(html);
}

/** A document with no window, whose scripts never run. */
function parseDocument(html, url) {
  const document = new DocumentRecord(realm, 'text/html', url);
  parseInto(document, html);
  disarmScripts(document);
  return document;
}

function open(document) {
  if (document.parser?.isAtInsertionPoint && !document.parser.isOpen) return;
  document.parser?.abort();
  replaceAll(null, document);
  document.listeners = null;
  if (document.isActive) require('browser/tree/targets').stateOf(realm.global).listeners = null;
  new Parser(document, true);
}

function write(document, text) {
  if (!document.parser?.isAtInsertionPoint) {
    if (document.currentScript?.state.isExternal) {
      return require('browser/realm/errors').printProblem(
        'A call to document.write() from an asynchronous script was ignored',
      );
    }
    open(document);
  }
  document.parser.write(text);
}

module.exports = { open, parseDocument, parseInto, write };
