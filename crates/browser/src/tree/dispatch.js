// Taking an event along its path: https://dom.spec.whatwg.org/#concept-event-dispatch

const { invoke } = require('browser/loop');
const { stateOf } = require('browser/tree/targets');
const { PHASES, eventState } = require('runtime/event/event');

/** Like a node's record, the state of any target has `object` and `listeners`. */
const isNode = (target) => target.type !== undefined;
/** `event` is what `window.event` gives. */
const current = { event: undefined };

const DOCUMENT = 9;
const SHADOW_INCLUDING = 1;

/** `target` as `viewer` may know it: the host of each shadow tree that the viewer is outside of. */
function retarget(target, viewer) {
  let seen = target;
  while (seen !== undefined && isNode(seen)) {
    const { root } = seen;
    if (root.host === null || (isNode(viewer) && root.contains(viewer, SHADOW_INCLUDING))) break;
    seen = root.host;
  }
  return seen;
}

function parentOnPath(target, state, origin) {
  if (!isNode(target)) return null;
  if (target.type === DOCUMENT) return target.isActive && state.type !== 'load' ? stateOf(target.realm.global) : null;
  if (target.host !== null) return state.composed || origin.root !== target ? target.host : null;
  const { parent } = target;
  return parent?.shadow ? (require('browser/tree/slots').assignedSlot(target) ?? parent) : parent;
}

/** Each stop has the target that it is, and the event's target and related target as seen from there. */
function buildPath(origin, state) {
  const related = stateOf(state.relatedTarget);
  const path = [];
  let target = origin;
  for (let at = origin, below = null; at !== null; below = at, at = parentOnPath(at, state, origin)) {
    if (below !== null && below.host === at && target.root === below) target = at;
    const seenRelated = related === undefined ? undefined : retarget(related, at);
    if (at === target && seenRelated === at && related !== origin) break;
    path.push({ at, target, related: seenRelated });
  }
  return path;
}

function isHiddenFrom(node, viewer) {
  for (let root = isNode(node) ? node.root : null; root?.host; root = root.host.root) {
    if (root.state.mode === 'closed') return !isNode(viewer) || !root.contains(viewer, SHADOW_INCLUDING);
  }
  return false;
}

/** What `composedPath` copies. It is worked out only if asked for. */
function visiblePath(path, viewer) {
  return { slice: () => path.filter(({ at }) => !isHiddenFrom(at, viewer)).map(({ at }) => at.object) };
}

function callObject(event, listener) {
  listener.handleEvent(event);
}

function visit(path, { at, target, related }, event, state, isCapturing) {
  const entries = at.listeners === null || state.stopped ? undefined : at.listeners.snapshot(state.type);
  if (entries === undefined || entries.length === 0) return;
  state.target = state.shownTarget ?? target.object;
  if (related !== undefined) state.relatedTarget = related.object;
  state.currentTarget = at.object;
  state.path = visiblePath(path, at);
  if (at === target) state.phase = PHASES.AT_TARGET;
  else state.phase = isCapturing ? PHASES.CAPTURING_PHASE : PHASES.BUBBLING_PHASE;
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const { callback, capture } = entry;
    if (entry.isRemoved || (isCapturing !== null && capture !== isCapturing)) continue;
    if (state.stoppedImmediately && !entry.isUnstoppable) continue;
    if (entry.once) at.listeners.remove(state.type, callback, capture);
    const outer = current.event;
    current.event = event;
    state.inPassiveListener = entry.passive;
    if (typeof callback === 'function') invoke(callback, at.object, [event], entry.ticket);
    else invoke(callObject, undefined, [event, callback], entry.ticket);
    state.inPassiveListener = false;
    current.event = outer;
  }
}

/** The first element on a click's path that does something about it. It may act at once, as a checkbox does. */
function prepareActivation(path, state) {
  for (const { at, target } of path) {
    const activation = state.bubbles || at === target ? at.steps?.activation?.(at, state, path[0].at) : undefined;
    if (activation !== undefined) return activation;
  }
  return undefined;
}

/** Returns false if a listener cancelled the event. Listeners see `shownTarget`, if given, as its target. */
function dispatch(origin, event, isTrusted, shownTarget = undefined) {
  const state = eventState.peek(event);
  const path = buildPath(origin, state);
  state.isTrusted = isTrusted;
  state.shownTarget = shownTarget;
  state.path = [];
  const activation = state.type === 'click' && state.isMouseEvent ? prepareActivation(path, state) : undefined;
  const last = path.at(-1);
  const isInShadow = last !== undefined && isNode(last.target) && last.at.host;
  if (isNode(origin) || origin.isGlobal) {
    for (let i = path.length - 1; i >= 0; i--) visit(path, path[i], event, state, true);
    for (const stop of path) if (state.bubbles || stop.at === stop.target) visit(path, stop, event, state, false);
  } else {
    // Outside the tree, Chromium calls listeners in the order in which they were added.
    visit(path, last, event, state, null);
  }
  state.target = isInShadow ? null : (shownTarget ?? last?.target.object ?? null);
  if (last?.related !== undefined) state.relatedTarget = isInShadow ? null : last.related.object;
  state.path = null;
  state.currentTarget = null;
  state.phase = PHASES.NONE;
  state.stopped = false;
  state.stoppedImmediately = false;
  if (state.canceled) activation?.cancel?.();
  else activation?.run();
  return !state.canceled;
}

module.exports = { current, dispatch, retarget };
