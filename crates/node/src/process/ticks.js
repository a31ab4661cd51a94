// `process.nextTick`. The checkpoint in Rust calls `runTicks` after it has been told that some are waiting.

const loop = native('loop');
const callWith = require('runtime/call');
const { getContext, setContext } = require('runtime/context');

const isWatched = native('context').isWatched();

const VACANT = -1;

/** With more than two arguments, `first` is an array of them all. */
class Tick {
  constructor(callback, count, first, second, context) {
    this.callback = callback;
    this.count = count;
    this.first = first;
    this.second = second;
    this.context = context;
    this.next = null;
  }
}

/** Holds the next tick if that found the queue empty, as most do, and so spares an allocation (nexttick-chain). */
const front = new Tick(undefined, VACANT, undefined, undefined, undefined);
let head = null;
let tail = null;
let isAnnounced = false;

function append(tick) {
  if (tail === null) head = tick;
  else tail.next = tick;
  tail = tick;
}

function takeHead() {
  const tick = head;
  head = tick.next;
  // A tenured tick that pointed on would drag the whole chain out of the nursery.
  if (head === null) tail = null;
  else tick.next = null;
  return tick;
}

function run({ callback, count, first, second, context }) {
  front.count = VACANT;
  front.callback = front.first = front.second = front.context = undefined;
  setContext(context);
  if (isWatched) loop.tickStarted();
  if (count === 0) callback();
  else if (count === 1) callback(first);
  else if (count === 2) callback(first, second);
  else callWith(callback, undefined, first);
  if (isWatched) loop.tickEnded();
}

function runTicks() {
  while (front.count !== VACANT || head !== null) run(front.count === VACANT ? takeHead() : front);
  setContext(undefined);
  isAnnounced = false;
}

exports.nextTick = function nextTick(callback, first, second) {
  if (typeof callback !== 'function') require('runtime/validate').validateFunction(callback, 'callback');
  const count = arguments.length - 1;
  let firstOrAll = first;
  if (count > 2) {
    // Passing `arguments` on would make the engine build that object for every call.
    firstOrAll = [];
    for (let i = 1; i <= count; i++) firstOrAll.push(arguments[i]);
  }
  if (isWatched) loop.tickScheduled();
  if (front.count === VACANT && head === null) {
    front.callback = callback;
    front.count = count;
    front.first = firstOrAll;
    front.second = second;
    front.context = getContext();
  } else append(new Tick(callback, count, firstOrAll, second, getContext()));
  if (!isAnnounced) {
    isAnnounced = true;
    loop.ticksAreWaiting();
  }
};

exports._tickCallback = () => loop.runCheckpoint();

loop.setTickRunner(runTicks);
