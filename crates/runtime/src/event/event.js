// Event and CustomEvent: https://dom.spec.whatwg.org/#interface-event

const { createSlot, defineConstants, defineInterface } = require('runtime/interface');

const { now } = native('clock');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

const eventState = createSlot('Event');
const detailState = createSlot('CustomEvent');

function requireType(argumentCount) {
  if (argumentCount === 0) throw require('runtime/errors').missingArgs('type');
}

function cancel(state) {
  if (state.cancelable && !state.inPassiveListener) state.canceled = true;
}

class Event {
  constructor(type, init = undefined) {
    requireType(arguments.length);
    if (init !== undefined && init !== null) require('runtime/validate').validateObject(init, 'options');
    eventState.fill(this, {
      type: `${type}`,
      bubbles: Boolean(init?.bubbles),
      cancelable: Boolean(init?.cancelable),
      composed: Boolean(init?.composed),
      timeStamp: now(),
      isTrusted: false,
      canceled: false,
      stopped: false,
      stoppedImmediately: false,
      inPassiveListener: false,
      phase: PHASES.NONE,
      target: null,
      currentTarget: null,
      /** The targets that the event visits, innermost first; null unless it is being dispatched. */
      path: null,
    });
  }

  initEvent(type, bubbles = false, cancelable = false) {
    const state = eventState.of(this);
    requireType(arguments.length);
    if (state.path !== null) return;
    Object.assign(state, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
    Object.assign(state, { canceled: false, stopped: false, stoppedImmediately: false, isTrusted: false });
  }

  stopImmediatePropagation() {
    const state = eventState.of(this);
    state.stopped = true;
    state.stoppedImmediately = true;
  }

  preventDefault() {
    cancel(eventState.of(this));
  }

  get target() {
    return eventState.of(this).target;
  }

  get currentTarget() {
    return eventState.of(this).currentTarget;
  }

  get srcElement() {
    return eventState.of(this).target;
  }

  get type() {
    return eventState.of(this).type;
  }

  get cancelable() {
    return eventState.of(this).cancelable;
  }

  get defaultPrevented() {
    return eventState.of(this).canceled;
  }

  get timeStamp() {
    return eventState.of(this).timeStamp;
  }

  composedPath() {
    return eventState.of(this).path?.slice() ?? [];
  }

  get returnValue() {
    return !eventState.of(this).canceled;
  }

  set returnValue(value) {
    if (!value) cancel(eventState.of(this));
  }

  get bubbles() {
    return eventState.of(this).bubbles;
  }

  get composed() {
    return eventState.of(this).composed;
  }

  get eventPhase() {
    return eventState.of(this).phase;
  }

  get cancelBubble() {
    return eventState.of(this).stopped;
  }

  set cancelBubble(value) {
    if (value) eventState.of(this).stopped = true;
  }

  stopPropagation() {
    eventState.of(this).stopped = true;
  }

  get isTrusted() {
    return eventState.of(this).isTrusted;
  }
}
defineInterface(Event, (event) => {
  const { type, canceled, cancelable, timeStamp } = eventState.of(event);
  return { type, defaultPrevented: canceled, cancelable, timeStamp };
});
defineConstants(Event, PHASES);

class CustomEvent extends Event {
  constructor(type, init = undefined) {
    requireType(arguments.length);
    super(type, init);
    detailState.fill(this, { detail: init?.detail ?? null });
  }

  get detail() {
    return detailState.of(this).detail;
  }
}
if (require('runtime/platform').page) {
  CustomEvent.prototype.initCustomEvent = function (type, bubbles = false, cancelable = false, detail = null) {
    this.initEvent(type, bubbles, cancelable);
    detailState.of(this).detail = detail;
  };
}
defineInterface(CustomEvent);

module.exports = { CustomEvent, Event, PHASES, eventState };
