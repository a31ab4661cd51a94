// BroadcastChannel: https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts

const { EventTarget, defineEventHandler, fireEvent } = require('runtime/event');
const { createSlot, defineInterface } = require('runtime/interface');
const { createMessageEvent } = require('runtime/messaging/event');
const { Link } = require('runtime/messaging/link');

const channels = createSlot('BroadcastChannel');

class BroadcastChannel extends EventTarget {
  constructor(name) {
    if (arguments.length === 0) throw require('runtime/errors').missingArgs('name');
    super();
    const text = `${name}`;
    const origin = require('runtime/platform').page?.origin;
    const link = new Link(native('messaging').broadcast(text), {
      message: (data) => fireEvent(this, createMessageEvent('message', data, [], { origin })),
      messageError: (error) => fireEvent(this, createMessageEvent('messageerror', error, [])),
      close() {},
    });
    link.channel = text;
    link.setReceiving(true);
    channels.fill(this, { name: text, link });
    // Node's channels hold the loop; a page's do not.
    this.ref?.();
  }

  get name() {
    return channels.of(this).name;
  }

  postMessage(value) {
    const { link } = channels.of(this);
    if (arguments.length === 0) throw require('runtime/errors').missingArgs('message');
    if (!link.isOpen) {
      const { DOMException } = require('runtime/exception');
      throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    }
    link.post(value, undefined);
  }

  close() {
    channels.of(this).link.close();
  }
}
for (const type of ['message', 'messageerror']) defineEventHandler(BroadcastChannel.prototype, type);
defineInterface(BroadcastChannel, (channel) => ({ name: channel.name, active: channels.of(channel).link.isOpen }));

module.exports = { BroadcastChannel, linkOfChannel: (value) => channels.peek(value)?.link };
