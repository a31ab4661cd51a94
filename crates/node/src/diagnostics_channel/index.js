// `node:diagnostics_channel`: named channels on which modules publish what they do.
// A channel that nobody listens to costs its publisher one field read.

const { validateFunction } = require('runtime/validate');

const NOBODY = Object.freeze([]);
/** The first few are never let go, since once there is a WeakRef every checkpoint has a table to clear (http-hello). */
const LASTING_CHANNELS = 32;

/** Channels by name: held strongly while they have listeners or stores. */
const known = new Map();
const listenedTo = new Set();
let collected;

/** A listener's error must not break the module that published. */
const throwLater = (error) => require('node/process/uncaught').throwInTick(error);

function publishConsoleMessage(level, args) {
  channel(`console.${level}`).publish(args);
}

/** Publishers on hot or start-up paths know nothing of channels until someone listens. */
function wakePublisher(name) {
  if (name.startsWith('console.')) require('runtime/console').listener.onMessage = publishConsoleMessage;
  else if (name.startsWith('tracing:module.')) require('node/module/tracing');
}

class Channel {
  // Both lists are replaced and never edited, so a message in flight keeps its audience.
  #subscribers = NOBODY;
  #bindings = NOBODY;
  #isActive = false;

  constructor(name) {
    this.name = name;
    if (known.size < LASTING_CHANNELS) {
      known.set(name, { deref: () => this });
      return;
    }
    collected ??= new FinalizationRegistry((key) => known.get(key)?.deref() ?? known.delete(key));
    collected.register(this, name);
    known.set(name, new WeakRef(this));
  }

  get hasSubscribers() {
    return this.#isActive;
  }

  #update(subscribers, bindings) {
    const hasChanged = subscribers.length !== this.#subscribers.length || bindings.length !== this.#bindings.length;
    this.#subscribers = subscribers;
    this.#bindings = bindings;
    this.#isActive = subscribers.length + bindings.length > 0;
    if (this.#isActive) listenedTo.add(this);
    else listenedTo.delete(this);
    if (this.#isActive && typeof this.name === 'string') wakePublisher(this.name);
    return hasChanged;
  }

  subscribe(subscription) {
    validateFunction(subscription, 'subscription');
    this.#update([...this.#subscribers, subscription], this.#bindings);
  }

  unsubscribe(subscription) {
    const index = this.#subscribers.indexOf(subscription);
    return index !== -1 && this.#update(this.#subscribers.toSpliced(index, 1), this.#bindings);
  }

  bindStore(store, transform) {
    const index = this.#bindings.findIndex((binding) => binding.store === store);
    const binding = { store, transform };
    this.#update(this.#subscribers, index === -1 ? [...this.#bindings, binding] : this.#bindings.with(index, binding));
  }

  unbindStore(store) {
    return this.#update(
      this.#subscribers,
      this.#bindings.filter((binding) => binding.store !== store),
    );
  }

  publish(message) {
    const subscribers = this.#subscribers;
    for (let i = 0; i < subscribers.length; i++) {
      try {
        subscribers[i](message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /** Each bound store with the value it gets for `message`. */
  #storeValues(message) {
    return this.#bindings.flatMap(({ store, transform }) => {
      try {
        return [{ store, value: transform === undefined ? message : transform(message) }];
      } catch (error) {
        throwLater(error);
        return [];
      }
    });
  }

  runStores(message, fn, thisArg, ...args) {
    if (!this.#isActive) return Reflect.apply(fn, thisArg, args);
    let run = () => {
      this.publish(message);
      return Reflect.apply(fn, thisArg, args);
    };
    for (const { store, value } of this.#storeValues(message)) run = store.run.bind(store, value, run);
    return run();
  }

  /** As `runStores`, for the rest of a `using` block. */
  withStoreScope(message) {
    const scopes = this.#storeValues(message).map(({ store, value }) => store.withScope(value));
    this.publish(message);
    return {
      [Symbol.dispose]() {
        while (scopes.length > 0) scopes.pop()[Symbol.dispose]();
      },
    };
  }
}

function channel(name) {
  const existing = known.get(name)?.deref();
  if (existing !== undefined) return existing;
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw require('runtime/errors').invalidArgType('channel', ['string', 'symbol'], name);
  }
  return new Channel(name);
}

const groups = () => require('node/diagnostics_channel/groups');

module.exports = {
  channel,
  hasSubscribers: (name) => known.get(name)?.deref()?.hasSubscribers ?? false,
  subscribe: (name, subscription) => channel(name).subscribe(subscription),
  tracingChannel: (nameOrChannels) => new (groups().TracingChannel)(nameOrChannels),
  unsubscribe: (name, subscription) => channel(name).unsubscribe(subscription),
  boundedChannel: (nameOrChannels) => new (groups().BoundedChannel)(nameOrChannels),
  Channel,
  get BoundedChannel() {
    return groups().BoundedChannel;
  },
};
