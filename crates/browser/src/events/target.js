// EventTarget as pages have it. It stands in for `runtime/event/target`, which follows Node's departures from the DOM.

const { listenerTicket } = require('browser/loop');
const { makeTarget, stateOf } = require('browser/tree/targets');
const { defineInterface } = require('runtime/interface');

const PASSIVE_ON_TOP = new Set(['mousewheel', 'touchmove', 'touchstart', 'wheel']);

const global = globalThis;

function makeEventTarget(object, isGlobal = false) {
  return makeTarget(object, { object, listeners: null, isGlobal });
}

/** A bare `addEventListener(...)` has no receiver, and means the global object. */
function targetOf(receiver) {
  const target = stateOf(receiver ?? global);
  if (target === undefined) throw new TypeError('Illegal invocation');
  return target;
}

function tableOf(target) {
  if (target.listeners === null) {
    target.listeners = new (require('runtime/event/listeners').ListenerTable)(target.object);
    target.listeners.limit = 0;
  }
  return target.listeners;
}

function entryFor(callback, capture = false, once = false, passive = false, isUnstoppable = false) {
  const ticket = listenerTicket();
  return { callback, capture, once, passive, isUnstoppable, isRemoved: false, onRemove: null, onAbort: null, ticket };
}

function isListener(callback, argumentCount) {
  if (argumentCount < 2) throw new TypeError('2 arguments required');
  if (callback === null || callback === undefined) return false;
  if (Object(callback) !== callback) throw new TypeError("The listener is not of type 'Object'");
  return true;
}

const optionsFrom = (options) => (Object(options) === options ? options : { capture: options });

/** Whether it is a window, a document, or its root or body: there, listeners are not to hold up scrolling. */
function isTopmost(target) {
  return target.isGlobal || target === target.document || ['html', 'body'].includes(target.name?.html);
}

class EventTarget {
  constructor() {
    makeEventTarget(this);
  }

  addEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    const name = `${type}`;
    const hasListener = isListener(callback, arguments.length);
    const { capture, once, passive = PASSIVE_ON_TOP.has(name) && isTopmost(target), signal } = optionsFrom(options);
    if (signal !== undefined && typeof signal?.aborted !== 'boolean')
      throw new TypeError("The signal is not of type 'AbortSignal'");
    if (!hasListener || signal?.aborted) return;
    const isUnstoppable = once === true && options === require('runtime/event/on-abort').unstoppableOnce;
    const entry = entryFor(callback, Boolean(capture), Boolean(once), Boolean(passive), isUnstoppable);
    const listeners = tableOf(target);
    if (!listeners.add(name, entry) || signal === undefined) return;
    entry.onAbort = () => listeners.remove(name, callback, entry.capture);
    entry.onRemove = require('runtime/event/on-abort').onAbortWeakly(signal, entry.onAbort);
  }

  removeEventListener(type, callback, options = undefined) {
    const { listeners } = targetOf(this);
    if (isListener(callback, arguments.length))
      listeners?.remove(`${type}`, callback, Boolean(optionsFrom(options).capture));
  }

  dispatchEvent(event) {
    const target = targetOf(this);
    const state = require('runtime/event/event').eventState.peek(event);
    if (state === undefined) throw new TypeError("The argument is not of type 'Event'");
    if (state.path !== null || (state.isBlank && state.type === '')) {
      throw require('browser/realm/idl').domError('InvalidStateError', 'The event is in dispatch or uninitialized.');
    }
    return require('browser/tree/dispatch').dispatch(target, event, false);
  }
}
defineInterface(EventTarget, () => ({}));

/** Dispatches an event that comes from the browser. Returns false if it was cancelled. */
function fireEvent(object, event, shownTarget = undefined) {
  return require('browser/tree/dispatch').dispatch(targetOf(object), event, true, shownTarget);
}

/** `className` is that of a class in `browser/events/classes`. */
function fire(object, type, init = undefined, className = undefined) {
  const Class =
    className === undefined ? require('runtime/event/event').Event : require('browser/events/classes')[className];
  return fireEvent(object, new Class(type, init));
}

/** Gives `holder` the attribute `on<type>`. `ownerOf` may name another target to which the handler belongs. */
function defineEventHandler(holder, type, ownerOf = targetOf) {
  Object.defineProperty(holder, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return require('browser/events/handlers').getHandler(ownerOf(this), type);
    },
    set(value) {
      require('browser/events/handlers').setHandler(ownerOf(this), type, Object(value) === value ? value : null);
    },
  });
}

/** `types` are separated by white space. */
function defineEventHandlers(holder, types, ownerOf = undefined) {
  for (const type of types.split(/\s+/)) defineEventHandler(holder, type, ownerOf);
}

function listenersOf(object) {
  const target = stateOf(object);
  return target && tableOf(target);
}

module.exports = {
  EventTarget,
  defineEventHandler,
  defineEventHandlers,
  entryFor,
  fire,
  fireEvent,
  listenersOf,
  makeEventTarget,
  tableOf,
};
