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
  front.callback = front.first = front.second = front.context = undefined;
  setContext(undefined);
  isAnnounced = false;
}

function enqueue(callback, count, first, second) {
  if (isWatched) loop.tickScheduled();
  if (front.count === VACANT && head === null) {
    front.callback = callback;
    front.count = count;
    front.first = first;
    front.second = second;
    front.context = getContext();
  } else append(new Tick(callback, count, first, second, getContext()));
  if (!isAnnounced) {
    isAnnounced = true;
    loop.ticksAreWaiting();
  }
}

exports.nextTick = function nextTick(callback, ...args) {
  if (typeof callback !== 'function') require('runtime/validate').validateFunction(callback, 'callback');
  const count = args.length;
  if (count > 2) enqueue(callback, count, args, undefined);
  else enqueue(callback, count, count > 0 ? args[0] : undefined, count > 1 ? args[1] : undefined);
};

exports._tickCallback = () => loop.runCheckpoint();

loop.setTickRunner(runTicks);
