// MessageEvent: https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface

const { Event } = require('runtime/event');
const { defineInterface } = require('runtime/interface');

const NO_OPTIONS = Object.freeze({ __proto__: null });

function fieldsOf({ data = null, origin = '', lastEventId = '', source = null, ports }) {
  return {
    data,
    origin: `${origin}`,
    lastEventId: `${lastEventId}`,
    source,
    ports: ports === undefined ? [] : [...ports],
  };
}

class MessageEvent extends Event {
  #fields;

  constructor(type, init = undefined) {
    if (arguments.length === 0) throw require('runtime/errors').missingArgs('type');
    super(type, init);
    this.#fields = fieldsOf(init ?? NO_OPTIONS);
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
    // Not before it is asked for, since freezing is slow.
    return Object.freeze(this.#fields.ports);
  }

  static {
    /** Unlike the constructor, keeps `undefined` as data. */
    exports.createMessageEvent = (type, data, ports, init = undefined) => {
      const event = new MessageEvent(type, init);
      event.#fields.data = data;
      if (ports.length > 0) event.#fields.ports = [...ports];
      return event;
    };
  }
}
defineInterface(MessageEvent);

exports.MessageEvent = MessageEvent;
