// Taking an event to its listeners: https://dom.spec.whatwg.org/#concept-event-dispatch
//
// Here an event's path is its target alone. A page builds the longer path through its tree, and calls `visit` for each
// stop and phase.

const { PHASES, eventState } = require('runtime/event/event');

const errors = () => require('runtime/errors');
const report = (error) => require('runtime/platform').reportError(error);

function call(callback, target, event) {
  try {
    const result = typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === 'function') result.then(undefined, report);
  } catch (error) {
    report(error);
  }
}

/** Runs the listeners that `target` has now, in order of registration. */
function visit(target, listeners, event, state, phase) {
  const { type } = state;
  const entries = listeners.snapshot(type);
  state.currentTarget = target;
  state.phase = phase;
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (entry.isRemoved || (state.stoppedImmediately && !entry.isUnstoppable)) continue;
    if (entry.once) listeners.remove(type, entry.callback, entry.capture);
    state.inPassiveListener = entry.passive;
    call(entry.callback, target, event);
  }
  state.inPassiveListener = false;
}

/** Returns false if a listener cancelled the event. */
function dispatch(target, listeners, event, isTrusted) {
  const state = eventState.peek(event);
  if (state === undefined) throw errors().invalidArgType('event', 'Event', event);
  if (state.path !== null) {
    throw errors().codedError(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
  }
  state.isTrusted = isTrusted;
  state.target = target;
  state.path = [target];
  visit(target, listeners, event, state, PHASES.AT_TARGET);
  state.path = null;
  state.currentTarget = null;
  state.phase = PHASES.NONE;
  state.stopped = false;
  state.stoppedImmediately = false;
  return !state.canceled;
}

module.exports = { dispatch };
