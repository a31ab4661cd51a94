// Groups of channels that together follow one operation from its start to its end.

const { Channel, channel } = require('node/diagnostics_channel');
const { validateFunction } = require('runtime/validate');

const BOUNDED_EVENTS = ['start', 'end'];
const TRACING_EVENTS = [...BOUNDED_EVENTS, 'asyncStart', 'asyncEnd', 'error'];

function channelFor(source, event, className) {
  if (typeof source === 'string') return channel(`tracing:${source}:${event}`);
  const { invalidArgType } = require('runtime/errors');
  if (typeof source !== 'object' || source === null) {
    throw invalidArgType('nameOrChannels', ['string', 'object', className], source);
  }
  if (!(source[event] instanceof Channel)) throw invalidArgType(`nameOrChannels.${event}`, 'Channel', source[event]);
  return source[event];
}

class ChannelGroup {
  #events;

  constructor(source, events, className) {
    this.#events = events;
    for (const event of events) Object.defineProperty(this, event, { value: channelFor(source, event, className) });
  }

  subscribe(handlers) {
    for (const event of this.#events) if (handlers[event]) this[event].subscribe(handlers[event]);
  }

  /** Whether every one of `handlers` was subscribed. */
  unsubscribe(handlers) {
    return this.#events.map((event) => !handlers[event] || this[event].unsubscribe(handlers[event])).every(Boolean);
  }
}

/** Runs `fn` in the stores of `start`, and publishes on `end` however it finishes. */
function between(start, end, context, fn) {
  return start.runStores(context, () => {
    try {
      return fn();
    } finally {
      end.publish(context);
    }
  });
}

class BoundedChannel extends ChannelGroup {
  constructor(nameOrChannels) {
    super(nameOrChannels, BOUNDED_EVENTS, 'BoundedChannel');
  }

  get hasSubscribers() {
    return this.start.hasSubscribers || this.end.hasSubscribers;
  }

  withScope(context = {}) {
    let stores = this.start.withStoreScope(context);
    return {
      [Symbol.dispose]: () => {
        if (stores === null) return;
        this.end.publish(context);
        stores[Symbol.dispose]();
        stores = null;
      },
    };
  }

  run(context, fn, thisArg, ...args) {
    return between(this.start, this.end, context ?? {}, () => Reflect.apply(fn, thisArg, args));
  }
}

class TracingChannel extends ChannelGroup {
  constructor(nameOrChannels) {
    super(nameOrChannels, TRACING_EVENTS, 'TracingChannel');
  }

  get hasSubscribers() {
    return (
      this.start.hasSubscribers ||
      this.end.hasSubscribers ||
      this.asyncStart.hasSubscribers ||
      this.asyncEnd.hasSubscribers ||
      this.error.hasSubscribers
    );
  }

  #publishError(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  #trace(context, fn) {
    return between(this.start, this.end, context, () => {
      try {
        return fn();
      } catch (error) {
        this.#publishError(context, error);
        throw error;
      }
    });
  }

  traceSync(fn, context = Object.create(null), thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    return this.#trace(context, () => {
      context.result = Reflect.apply(fn, thisArg, args);
      return context.result;
    });
  }

  tracePromise(fn, context = Object.create(null), thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const onFulfilled = (result) => {
      context.result = result;
      return between(this.asyncStart, this.asyncEnd, context, () => result);
    };
    const onRejected = (error) => {
      this.#publishError(context, error);
      return between(this.asyncStart, this.asyncEnd, context, () => error);
    };
    return this.#trace(context, () => {
      const returned = Reflect.apply(fn, thisArg, args);
      if (returned?.constructor === Promise) {
        return returned.then(onFulfilled, (error) => Promise.reject(onRejected(error)));
      }
      if (typeof returned?.then === 'function') {
        // The caller keeps the thenable itself, with whatever other methods it has.
        returned.then(onFulfilled, (error) => void onRejected(error));
      } else {
        const name = fn.name || '<anonymous>';
        process.emitWarning(`tracePromise was called with the function '${name}', which returned a non-thenable.`);
        context.result = returned;
      }
      return returned;
    });
  }

  traceCallback(fn, position = -1, context = Object.create(null), thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const group = this;
    function tracedCallback(...results) {
      if (results[0]) group.#publishError(context, results[0]);
      else context.result = results[1];
      return between(group.asyncStart, group.asyncEnd, context, () => Reflect.apply(callback, this, results));
    }
    return this.#trace(context, () => Reflect.apply(fn, thisArg, args.with(position, tracedCallback)));
  }
}

module.exports = { BoundedChannel, TracingChannel };
