// EventEmitter. Every program loads this file, so all but the emitter itself is loaded on first use.
//
// `_events` maps a name to one listener or to an array of several; packages read and edit it. An array is only ever
// appended to in place and is replaced for any other change, so `emit` can walk it without taking a copy.

const callWith = require('runtime/call');

const errorMonitor = Symbol('events.errorMonitor');
const kCapture = Symbol('kCapture');
const kKeepsSlots = Symbol.for('gyre.events.keepsSlots');

let defaultMaxListeners = 10;
let capturesByDefault = false;

const validate = () => require('runtime/validate');
const reports = () => require('node/events/reports');

function checkListener(listener) {
  if (typeof listener !== 'function') validate().validateFunction(listener, 'listener');
}

function forgetAll(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

EventEmitter.init = function init(options) {
  const events = this._events;
  if (events === undefined || events === Object.getPrototypeOf(this)._events) forgetAll(this);
  // Own from the start, so that the first listener does not change the emitter's shape.
  this._eventsCount ||= 0;
  this._maxListeners ||= undefined;
  if (options?.captureRejections) {
    validate().validateBoolean(options.captureRejections, 'options.captureRejections');
    this[kCapture] = true;
  } else if (capturesByDefault) {
    this[kCapture] = true;
  }
};

const limitOf = (emitter) => emitter._maxListeners ?? defaultMaxListeners;
const isOrWraps = (entry, listener) => entry === listener || entry.listener === listener;

function insert(emitter, type, listener, first) {
  checkListener(listener);
  if (emitter._events === undefined) forgetAll(emitter);
  else if (emitter._events.newListener !== undefined) emitter.emit('newListener', type, listener.listener ?? listener);

  const events = emitter._events;
  let list = events[type];
  if (list === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof list === 'function') list = events[type] = first ? [listener, list] : [list, listener];
  else if (first) list = events[type] = keepWarned(list, list.toSpliced(0, 0, listener));
  else list.push(listener);

  const limit = limitOf(emitter);
  if (list.length > limit && limit > 0 && !list.warned) {
    list.warned = true;
    reports().warnOfLeak(emitter, type, list.length, limit);
  }
  return emitter;
}

function keepWarned(list, replacement) {
  if (list.warned) replacement.warned = true;
  return replacement;
}

function forget(emitter, events, type) {
  emitter._eventsCount--;
  // Deleting a property changes the table's shape, which streams cannot afford on every request.
  if (emitter[kKeepsSlots]) events[type] = undefined;
  else if (emitter._eventsCount === 0) forgetAll(emitter);
  else require('runtime/drop-key')(events, type);
}

function wrapOnce(emitter, type, listener) {
  checkListener(listener);
  let spent = false;
  function onceWrapper(...args) {
    if (spent) return undefined;
    spent = true;
    emitter.removeListener(type, onceWrapper);
    return callWith(listener, emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

function entriesOf(emitter, type) {
  const list = emitter._events?.[type];
  if (list === undefined) return [];
  return typeof list === 'function' ? [list] : list.slice();
}

const capture = (emitter, result, type, args) => reports().captureRejection(emitter, kCapture, result, type, args);

function callListener(listener, emitter, type, args) {
  const result = callWith(listener, emitter, args);
  if (result !== undefined && emitter[kCapture]) capture(emitter, result, type, args);
}

function announceError(emitter, args) {
  if (emitter._events?.[errorMonitor] !== undefined) emitter.emit(errorMonitor, ...args);
  if (emitter._events?.error === undefined) throw reports().unhandledError(args[0]);
}

Object.assign(EventEmitter.prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  setMaxListeners(limit) {
    validate().validateNumber(limit, 'setMaxListeners', 0);
    this._maxListeners = limit;
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  emit(type, ...args) {
    if (type === 'error') announceError(this, args);
    // A lookup by a fixed name is cached apart from all the others (stream-pipeline).
    const list = type === 'data' ? this._events?.data : this._events?.[type];
    if (list === undefined) return false;
    if (typeof list === 'function') callListener(list, this, type, args);
    else for (let i = 0, length = list.length; i < length; i++) callListener(list[i], this, type, args);
    return true;
  },

  addListener(type, listener) {
    return insert(this, type, listener, false);
  },

  prependListener(type, listener) {
    return insert(this, type, listener, true);
  },

  once(type, listener) {
    this.on(type, wrapOnce(this, type, listener));
    return this;
  },

  prependOnceListener(type, listener) {
    this.prependListener(type, wrapOnce(this, type, listener));
    return this;
  },

  removeListener(type, listener) {
    checkListener(listener);
    const events = this._events;
    const list = events?.[type];
    if (list === undefined) return this;
    let removed = listener;
    if (typeof list === 'function') {
      if (!isOrWraps(list, listener)) return this;
      removed = list.listener ?? listener;
      forget(this, events, type);
    } else {
      let index = list.length - 1;
      while (index >= 0 && !isOrWraps(list[index], listener)) index--;
      if (index < 0) return this;
      events[type] = list.length === 2 ? list[1 - index] : keepWarned(list, list.toSpliced(index, 1));
    }
    if (events.removeListener !== undefined) this.emit('removeListener', type, removed);
    return this;
  },

  removeAllListeners(type) {
    const events = this._events;
    if (events === undefined) return this;
    const isWatched = events.removeListener !== undefined;
    if (arguments.length === 0) {
      if (isWatched) {
        for (const name of Reflect.ownKeys(events)) if (name !== 'removeListener') this.removeAllListeners(name);
        this.removeAllListeners('removeListener');
      }
      forgetAll(this);
    } else if (isWatched) {
      for (const listener of entriesOf(this, type).reverse()) this.removeListener(type, listener);
    } else if (events[type] !== undefined) {
      forget(this, events, type);
    }
    return this;
  },

  listeners(type) {
    return entriesOf(this, type).map((entry) => (typeof entry.listener === 'function' ? entry.listener : entry));
  },

  rawListeners(type) {
    return entriesOf(this, type);
  },

  listenerCount(type, listener) {
    const list = this._events?.[type];
    if (list === undefined) return 0;
    if (listener === undefined || listener === null) return typeof list === 'function' ? 1 : list.length;
    return entriesOf(this, type).filter((entry) => isOrWraps(entry, listener)).length;
  },

  eventNames() {
    const events = this._events ?? {};
    return Reflect.ownKeys(events).filter((name) => events[name] !== undefined);
  },
});
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  usingDomains: false,
  addAbortListener: (signal, listener) => require('node/events/targets').addAbortListener(signal, listener),
  getEventListeners: (target, type) => require('node/events/targets').getEventListeners(target, type),
  getMaxListeners: (target) => require('node/events/targets').getMaxListeners(target),
  listenerCount: (target, type) => require('node/events/targets').listenerCount(target, type),
  setMaxListeners: (limit = defaultMaxListeners, ...targets) =>
    require('node/events/targets').setMaxListeners(limit, targets),
  once: (emitter, name, options = {}) => require('node/events/waiting').once(emitter, name, options),
  on: (emitter, name, options = {}) => require('node/events/waiting').on(emitter, name, options),
});

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => capturesByDefault,
    set(value) {
      validate().validateBoolean(value, 'EventEmitter.captureRejections');
      capturesByDefault = value;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(limit) {
      validate().validateNumber(limit, 'defaultMaxListeners', 0);
      defaultMaxListeners = limit;
      require('runtime/event/listeners').ListenerTable.defaultLimit = limit;
    },
  },
  EventEmitterAsyncResource: {
    enumerable: true,
    configurable: true,
    get: () => require('node/events/async-resource'),
  },
});

module.exports = EventEmitter;
