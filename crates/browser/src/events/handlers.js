// `on...` properties and attributes: https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes

const { entryFor, tableOf } = require('browser/events/target');
const { GLOBAL, OF_BODY } = require('browser/events/types');
const { guard } = require('browser/loop');
const { stateOf } = require('browser/tree/targets');

const ON_ELEMENTS = new Set(`${GLOBAL} focusin focusout`.split(/\s+/));
const ON_BODY = new Set(OF_BODY.split(/\s+/));

/** Until it is first needed, the value of a handler from an attribute. */
class Source {
  constructor(element, text) {
    this.element = element;
    this.text = text;
  }
}

function compile({ element, text }, target, type) {
  const { realm, url, object: document } = element.document;
  const parameters = target.isGlobal && type === 'error' ? 'event, source, lineno, colno, error' : 'event';
  const scopes = target.isGlobal ? [] : [document, element.steps.formOf?.(element)?.object ?? {}, element.object];
  const entered = scopes.map((_, index) => `with (this[${index}])`).join(' ');
  let handler = null;
  guard(() => {
    // Alone first, so that the text cannot close the function around it.
    new realm.Function(text);
    const source = `(function () { ${entered} return function on${type}(${parameters}) {\n${text}\n}; })`;
    handler = realm.runScript(source, url, 0).call(scopes);
  }, realm);
  return handler;
}

function getHandler(target, type) {
  const handler = target?.listeners?.handlers?.get(type);
  if (handler === undefined) return null;
  const { value } = handler;
  if (!(value instanceof Source)) return value;
  if (!value.element.document.isActive) return null;
  handler.value = null;
  handler.value = compile(value, target, type);
  return handler.value;
}

function call(target, type, event) {
  const handler = getHandler(target, type);
  if (typeof handler !== 'function') return;
  if (target.isGlobal && type === 'error' && 'lineno' in event) {
    const { message, filename, lineno, colno, error } = event;
    if (handler.call(target.object, message, filename, lineno, colno, error) === true) event.preventDefault();
  } else if (handler.call(target.object, event) === false) {
    event.preventDefault();
  }
}

/** A handler keeps its place among the listeners when it is replaced, and loses it when it is cleared. */
function setHandler(target, type, value) {
  if (target === undefined) return;
  const listeners = tableOf(target);
  listeners.handlers ??= new Map();
  const handler = listeners.handlers.get(type);
  if (value === null) {
    listeners.handlers.delete(type);
    if (handler !== undefined) listeners.remove(type, handler.listener, false);
  } else if (handler !== undefined) {
    handler.value = value;
  } else {
    const listener = (event) => call(target, type, event);
    listeners.handlers.set(type, { value, listener });
    listeners.add(type, entryFor(listener));
  }
}

/** Undefined if the document has none. */
const windowOf = ({ document }) => (document.isActive ? stateOf(document.realm.global) : undefined);

function setHandlerSource(element, attribute, text) {
  const type = attribute.slice('on'.length);
  const value = text === null ? null : new Source(element, text);
  if (element.name.html === 'body' && ON_BODY.has(type)) setHandler(windowOf(element), type, value);
  else if (ON_ELEMENTS.has(type)) setHandler(element, type, value);
}

function readHandlerAttributes(element) {
  for (const { isHandler, local } of element.attributeNames()) {
    if (isHandler) setHandlerSource(element, local, element.attribute(local));
  }
}

module.exports = { getHandler, readHandlerAttributes, setHandler, setHandlerSource, windowOf };
