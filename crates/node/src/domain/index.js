// node:domain. The stack of entered domains is part of the async context, so callbacks carry it with them.

const { AsyncLocalStorage } = require('node/async_hooks');
const EventEmitter = require('node/events');

const entered = new AsyncLocalStorage({ defaultValue: [] });
const activeDomain = () => entered.getStore().at(-1);

const defineHidden = (object, name, value) =>
  Object.defineProperty(object, name, { value, writable: true, configurable: true });

/** Tells an error's handler where it came from. */
function annotate(error, domain, details) {
  if (Object(error) === error) Object.assign(defineHidden(error, 'domain', domain), details);
  return error;
}

class Domain extends EventEmitter {
  members = [];

  enter() {
    entered.enterWith([...entered.getStore(), this]);
  }

  /** Also leaves those that were entered later. */
  exit() {
    const index = entered.getStore().lastIndexOf(this);
    if (index !== -1) entered.enterWith(entered.getStore().slice(0, index));
  }

  add(emitter) {
    if (emitter.domain === this) return;
    emitter.domain?.remove(emitter);
    defineHidden(emitter, 'domain', this);
    this.members.push(emitter);
  }

  remove(emitter) {
    emitter.domain = null;
    this.members = this.members.filter((member) => member !== emitter);
  }

  run(callback, ...args) {
    return callWithin(this, callback, this, args);
  }

  bind(callback) {
    const domain = this;
    function bound(...args) {
      return callWithin(domain, callback, this, args);
    }
    return defineHidden(bound, 'domain', this);
  }

  intercept(callback) {
    const domain = this;
    return function intercepted(error, ...results) {
      if (!(error instanceof Error)) return callWithin(domain, callback, this, results);
      domain.emit('error', annotate(error, domain, { domainBound: callback, domainThrown: false }));
    };
  }
}

/** A callback that throws leaves the domain entered, which is how the error finds it. */
function callWithin(domain, callback, receiver, args) {
  domain.enter();
  const result = Reflect.apply(callback, receiver, args);
  domain.exit();
  return result;
}

/** Offers an uncaught error to the innermost domain that listens. What its handler throws goes to the next. */
function catchInDomain(error) {
  const domain = entered.getStore().findLast((candidate) => candidate.listenerCount('error') > 0);
  if (domain === undefined) return false;
  while (entered.getStore().includes(domain)) domain.exit();
  try {
    domain.emit('error', annotate(error, domain, { domainThrown: true }));
  } catch (failure) {
    if (!catchInDomain(failure)) throw failure;
  }
  entered.enterWith([]);
  return true;
}

const { init, prototype } = EventEmitter;
const plainEmit = prototype.emit;

EventEmitter.init = function initInDomain(options) {
  defineHidden(this, 'domain', this instanceof Domain ? null : (activeDomain() ?? null));
  return init.call(this, options);
};

prototype.emit = function emit(...args) {
  const { domain } = this;
  if (!(domain instanceof Domain) || this === process) return Reflect.apply(plainEmit, this, args);
  if (args[0] !== 'error' || this.listenerCount('error') > 0) return callWithin(domain, plainEmit, this, args);
  const error = args[1] ?? require('runtime/errors').codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  const outer = entered.getStore().filter((other) => other !== domain);
  entered.run(outer, () => domain.emit('error', annotate(error, domain, { domainEmitter: this, domainThrown: false })));
  return false;
};

require('node/process/uncaught').catchInDomain = catchInDomain;
Object.defineProperty(process, 'domain', {
  get: activeDomain,
  set: (domain) => entered.enterWith(domain ? [domain] : []),
  enumerable: true,
  configurable: true,
});

const create = () => new Domain();

module.exports = {
  Domain,
  create,
  createDomain: create,
  get active() {
    return activeDomain() ?? null;
  },
};
