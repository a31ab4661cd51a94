// MessagePort and MessageChannel: https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports

const { Event, EventTarget, defineEventHandler, fireEvent, listenersOf } = require('runtime/event');
const { makeEventTarget } = require('runtime/event/target');
const { defineInterface, refuseConstruction } = require('runtime/interface');
const { cloneError, transferListOf, transferablePorts } = require('runtime/messaging/clone');
const { createMessageEvent } = require('runtime/messaging/event');
const { Link } = require('runtime/messaging/link');
const natives = native('messaging');

function linkOf(port) {
  const link = transferablePorts.get(port);
  if (link === undefined) throw require('runtime/errors').invalidThis('MessagePort');
  return link;
}

class MessagePort extends EventTarget {
  constructor() {
    super(refuseConstruction());
  }

  postMessage(value, options = undefined) {
    if (arguments.length === 0) throw require('runtime/errors').missingArgs('message');
    const transfers = transferListOf(options);
    if (transfers?.includes(this)) throw cloneError('Transfer list contains source port');
    linkOf(this).post(value, transfers);
  }

  start() {
    linkOf(this).setReceiving(true);
  }

  close() {
    linkOf(this).close(true);
  }
}
for (const type of ['message', 'messageerror']) defineEventHandler(MessagePort.prototype, type);
defineInterface(MessagePort, (port) => ({ active: linkOf(port).isOpen, refed: linkOf(port).setReferenced() }));

/** Where Node and pages differ. Node replaces these. */
const behaviour = {
  dispatch: (port, type, data, ports) => fireEvent(port, createMessageEvent(type, data, ports)),
  listenersChanged(port, type) {
    if (type === 'message' && port.onmessage !== null) port.start();
  },
};

function createPort(handle) {
  const port = makeEventTarget(natives.hostObject(MessagePort.prototype));
  const link = new Link(handle, {
    message: (data, ports) => behaviour.dispatch(port, 'message', data, ports),
    messageError: (error) => behaviour.dispatch(port, 'messageerror', error, []),
    close: () => fireEvent(port, new Event('close')),
  });
  transferablePorts.set(port, link);
  listenersOf(port).onChange = (type, count) => behaviour.listenersChanged(port, type, count);
  return port;
}

class MessageChannel {
  constructor() {
    [this.port1, this.port2] = natives.channel().map(createPort);
    linkOf(this.port2).channel = linkOf(this.port1).channel;
  }
}

module.exports = { MessageChannel, MessagePort, behaviour, createPort, linkOf };
