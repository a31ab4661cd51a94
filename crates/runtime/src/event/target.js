// EventTarget: https://dom.spec.whatwg.org/#interface-eventtarget
// `performance` is one, so loading this is kept cheap: events and dispatch load when they are first needed.

const { ListenerTable } = require('runtime/event/listeners');
const { checkDictionary, createSlot, defineInterface } = require('runtime/interface');

const errors = () => require('runtime/errors');

const listenerSlot = createSlot('EventTarget');

/** Whether there is a listener at all; throws if it is of the wrong type. */
function isListener(callback, argumentCount) {
  if (argumentCount < 2) throw errors().missingArgs('type', 'listener');
  if (callback === undefined || callback === null) return false;
  if (typeof callback === 'function' || typeof callback === 'object') return true;
  throw errors().invalidArgType('listener', 'EventListener', callback);
}

function entryFrom(callback, options) {
  const dictionary = typeof options === 'boolean' ? { capture: options } : options;
  checkDictionary(dictionary, 'options');
  return {
    callback,
    capture: Boolean(dictionary?.capture),
    once: Boolean(dictionary?.once),
    passive: Boolean(dictionary?.passive),
    isUnstoppable: options === require('runtime/event/on-abort').unstoppableOnce,
    isRemoved: false,
    onRemove: null,
    onAbort: null,
  };
}

function warnOfMissingListener(target, type, callback) {
  const warning = new Error(`addEventListener called with ${callback} which has no effect.`);
  Object.assign(warning, { name: 'AddEventListenerArgumentTypeWarning', target, type });
  require('runtime/platform').emitWarning(warning);
}

/** For an object that no constructor of ours has made. */
function makeEventTarget(object) {
  return listenerSlot.fill(object, new ListenerTable(object));
}

class EventTarget {
  constructor() {
    makeEventTarget(this);
  }

  addEventListener(type, callback, options = undefined) {
    const listeners = listenerSlot.of(this);
    const hasListener = isListener(callback, arguments.length);
    const name = `${type}`;
    const entry = entryFrom(callback, options);
    const signal = options?.signal;
    if (signal !== undefined) require('runtime/validate').validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) return;
    if (!hasListener) {
      warnOfMissingListener(this, type, callback);
    } else if (listeners.add(name, entry) && signal !== undefined) {
      // Only the entry holds this function, so a signal that outlives the target does not keep it.
      entry.onAbort = () => listeners.remove(name, callback, entry.capture);
      entry.onRemove = require('runtime/event/on-abort').onAbortWeakly(signal, entry.onAbort);
    }
  }

  removeEventListener(type, callback, options = undefined) {
    const listeners = listenerSlot.of(this);
    if (!isListener(callback, arguments.length)) return;
    listeners.remove(`${type}`, callback, options === true || Boolean(options?.capture));
  }

  dispatchEvent(event) {
    const listeners = listenerSlot.of(this);
    if (arguments.length === 0) throw errors().missingArgs('event');
    return require('runtime/event/dispatch').dispatch(this, listeners, event, false);
  }
}
defineInterface(EventTarget, () => ({}));

/** Dispatches an event that comes from the runtime itself. */
function fireEvent(target, event) {
  return require('runtime/event/dispatch').dispatch(target, listenerSlot.of(target), event, true);
}

/** A handler keeps its place among the listeners when it is replaced, and loses it when it is cleared. */
function setHandler(listeners, type, value) {
  listeners.handlers ??= new Map();
  let handler = listeners.handlers.get(type);
  if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) {
    if (handler) listeners.remove(type, handler.listener, false);
    listeners.handlers.delete(type);
  } else if (handler) {
    handler.value = value;
  } else {
    handler = {
      value,
      listener(event) {
        return typeof handler.value === 'function' ? handler.value.call(this, event) : undefined;
      },
    };
    listeners.handlers.set(type, handler);
    listeners.add(type, entryFrom(handler.listener, undefined));
  }
}

/** Gives `prototype` the attribute `on<type>`. */
function defineEventHandler(prototype, type) {
  Object.defineProperty(prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return listenerSlot.of(this).handlers?.get(type)?.value ?? null;
    },
    set(value) {
      setHandler(listenerSlot.of(this), type, value);
    },
  });
}

module.exports = { EventTarget, defineEventHandler, fireEvent, listenersOf: listenerSlot.peek, makeEventTarget };
