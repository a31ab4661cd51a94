// MessageEvent: https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface

const { Event } = require('runtime/event');
const { defineInterface } = require('runtime/interface');

class MessageEvent extends Event {
  #fields;

  constructor(type, init = undefined) {
    if (arguments.length === 0) throw require('runtime/errors').missingArgs('type');
    super(type, init);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = init ?? {};
    this.#fields = {
      data,
      origin: `${origin}`,
      lastEventId: `${lastEventId}`,
      source,
      ports: Object.freeze([...ports]),
    };
  }

  get data() {
    return this.#fields.data;
  }

  get origin() {
    return this.#fields.origin;
  }

  get lastEventId() {
    return this.#fields.lastEventId;
  }

  get source() {
    return this.#fields.source;
  }

  get ports() {
    return this.#fields.ports;
  }

  static {
    /** Unlike the constructor, keeps `undefined` as data. */
    exports.createMessageEvent = (type, data, ports, init = undefined) => {
      const event = new MessageEvent(type, { ...init, ports });
      event.#fields.data = data;
      return event;
    };
  }
}
defineInterface(MessageEvent);

exports.MessageEvent = MessageEvent;
