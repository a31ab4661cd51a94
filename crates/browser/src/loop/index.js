// The thread's loop as the Web APIs see it: task queues, and the rule for when microtasks run.

const natives = native('page_loop');
const { throwSite } = native('realm');

/** As `Source` in the loop crate numbers them. */
const SOURCE = {
  userInput: 0,
  timer: 1,
  dom: 2,
  networking: 3,
  navigation: 4,
  postedMessage: 5,
  portMessage: 6,
  scheduler: 7,
  fileReading: 8,
  media: 9,
  imageDecoding: 10,
  geolocation: 11,
  intersectionObserver: 12,
  idleTimeout: 13,
};

const { apply } = Reflect;
const isWatched = native('context').isWatched();
/** The thread's realms that are in use, the first of them first. */
const realms = new Set();
/** How many of the page's scripts and callbacks are on the stack. */
let depth = 0;
let holds = 0;

const queueTask = (source, steps, delayMs = 0) => natives.queueTask(source, steps, delayMs, true);

/** The realm whose class `name` has `value` as an instance, or else the first. */
function realmOf(value, name) {
  let first;
  for (const realm of realms) {
    first ??= realm;
    if (realms.size === 1 || value instanceof realm[name]) return realm;
  }
  return first;
}

/** https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script */
function checkpointIfIdle() {
  if (depth === 0) natives.runCheckpoint();
}

/** Runs steps that call the page's code, and reports what they throw. No microtask runs meanwhile. */
function guard(steps, realm, culprit = undefined) {
  depth++;
  try {
    const failure = throwSite(steps);
    if (failure === undefined) return;
    const { reportException } = (realm ?? realmOf(culprit, 'Object')).require('browser/realm/errors');
    reportException(failure[0], failure[1]);
  } finally {
    depth--;
  }
}

function runScript(steps, realm) {
  guard(steps, realm);
  checkpointIfIdle();
}

/** Calls a page's function, then its microtasks if no other is on the stack. Gives undefined if it threw. */
function invoke(callback, receiver, args, ticket = 0) {
  let result;
  const call = () => {
    result = apply(callback, receiver, args);
  };
  if (ticket !== 0) natives.callbackStarted(ticket);
  guard(call, undefined, callback);
  if (ticket !== 0) natives.callbackEnded(ticket);
  checkpointIfIdle();
  return result;
}

/** Keeps the page open until the function that it returns is called. */
function hold() {
  let isHeld = true;
  natives.setHeld(++holds > 0);
  return () => {
    if (isHeld) natives.setHeld(--holds > 0);
    isHeld = false;
  };
}

module.exports = {
  SOURCE,
  cancelTask: natives.cancelTask,
  checkpointIfIdle,
  guard,
  hold,
  invoke,
  listenerTicket: () => (isWatched ? natives.listenerAdded() : 0),
  observerTicket: () => (isWatched ? natives.observerAdded() : 0),
  queueResponse: natives.queueResponse,
  queueTask,
  realmOf,
  realms,
  runScript,
  settings: native('page').settings(),
};
