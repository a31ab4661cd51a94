// An emitter whose listeners run in the async context in which it was made.

const EventEmitter = require('node/events');
const { AsyncResource } = require('node/async_hooks');
const { validateString } = require('runtime/validate');

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  constructor(nameOrOptions = undefined) {
    const options = typeof nameOrOptions === 'string' ? { name: nameOrOptions } : nameOrOptions;
    if (new.target === EventEmitterAsyncResource) validateString(options?.name, 'options.name');
    super(options);
    this.#resource = new AsyncResource(options?.name || new.target.name, options);
    Object.defineProperty(this.#resource, 'eventEmitter', { value: this });
  }

  emit(type, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, type, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = EventEmitterAsyncResource;
