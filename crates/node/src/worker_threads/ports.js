// What Node adds to ports: an emitter's methods, references, and starting with the first listener.
// Node's globals come from here, so that no port exists before this has run.

const { CustomEvent, listenersOf } = require('runtime/event');
const { BroadcastChannel, linkOfChannel } = require('runtime/messaging/broadcast');
const { MessageChannel, MessagePort, behaviour, linkOf } = require('runtime/messaging/port');

/** An emitter-style listener gets the value, not the event. These are the event listeners that stand for them. */
const adapters = new WeakMap();
const originals = new WeakMap();

function adapterOf(listener) {
  require('runtime/validate').validateFunction(listener, 'listener');
  if (!adapters.has(listener)) {
    const adapter = function adapt(event) {
      return listener.call(this, 'data' in event ? event.data : event instanceof CustomEvent ? event.detail : event);
    };
    adapters.set(listener, adapter);
    originals.set(adapter, listener);
  }
  return adapters.get(listener);
}

const dispatchEvent = behaviour.dispatch;

// With one plain emitter-style listener nobody can see an event object, so none is made (worker-pingpong).
behaviour.dispatch = (port, type, data, ports) => {
  const entries = listenersOf(port).snapshot(type);
  const listener = entries.length === 1 && !entries[0].once ? originals.get(entries[0].callback) : undefined;
  if (listener === undefined) return dispatchEvent(port, type, data, ports);
  try {
    listener.call(port, data);
  } catch (error) {
    require('runtime/platform').reportError(error);
  }
};

const listening = new WeakSet();

behaviour.listenersChanged = (port, type, count) => {
  if (type !== 'message' || count > 0 === listening.has(port)) return;
  if (count > 0) listening.add(port);
  else listening.delete(port);
  linkOf(port).setReceiving(count > 0);
  linkOf(port).setReferenced(count > 0);
};

const closePort = MessagePort.prototype.close;

const emitterMethods = {
  __proto__: Object.getPrototypeOf(MessagePort.prototype),
  on(type, listener) {
    this.addEventListener(type, adapterOf(listener));
    return this;
  },
  once(type, listener) {
    this.addEventListener(type, adapterOf(listener), { once: true });
    return this;
  },
  off(type, listener) {
    this.removeEventListener(type, adapterOf(listener));
    return this;
  },
  removeAllListeners(type) {
    const listeners = listenersOf(this);
    for (const name of type === undefined ? listeners.types() : [`${type}`]) {
      for (const entry of listeners.snapshot(name)) listeners.remove(name, entry.callback, entry.capture);
    }
    return this;
  },
  emit(type, value) {
    const hadListeners = this.listenerCount(type) > 0;
    if (type === 'message' || type === 'messageerror') behaviour.dispatch(this, type, value, []);
    else this.dispatchEvent(new CustomEvent(type, { detail: value }));
    return hadListeners;
  },
  listenerCount(type) {
    return listenersOf(this).count(`${type}`);
  },
  eventNames() {
    return listenersOf(this).types();
  },
  getMaxListeners() {
    return listenersOf(this).limit;
  },
  setMaxListeners(limit) {
    listenersOf(this).setLimit(limit);
    return this;
  },
};

const portMethods = {
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    closePort.call(this);
  },
  ref() {
    linkOf(this).setReferenced(true);
  },
  unref() {
    linkOf(this).setReferenced(false);
  },
  hasRef() {
    return linkOf(this).setReferenced();
  },
};

function defineMethods(target, methods) {
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(target, name, { value, enumerable: false, writable: true, configurable: true });
  }
  return target;
}

const aliases = { addListener: emitterMethods.on, removeListener: emitterMethods.off };
Object.setPrototypeOf(MessagePort.prototype, defineMethods(emitterMethods, { ...emitterMethods, ...aliases }));
defineMethods(MessagePort.prototype, portMethods);

Object.assign(BroadcastChannel.prototype, {
  ref() {
    linkOfChannel(this).setReferenced(true);
    return this;
  },
  unref() {
    linkOfChannel(this).setReferenced(false);
    return this;
  },
});

function receiveMessageOnPort(port) {
  const link = port instanceof MessagePort ? linkOf(port) : linkOfChannel(port);
  if (link !== undefined) return link.take();
  const message = 'The "port" argument must be a MessagePort instance';
  throw require('runtime/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

module.exports = { BroadcastChannel, MessageChannel, MessagePort, receiveMessageOnPort };
