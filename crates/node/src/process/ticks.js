// `process.nextTick`. The checkpoint in Rust calls `runTicks` after it has been told that some are waiting.

const loop = native('loop');
const { getContext, setContext } = require('runtime/context');

const isWatched = loop.isWatched();
const { apply } = Reflect;
const { slice } = Array.prototype;

/** With more than two arguments, `first` is an array of them all. */
class Tick {
  constructor(callback, count, first, second) {
    this.callback = callback;
    this.count = count;
    this.first = first;
    this.second = second;
    this.context = getContext();
    this.next = null;
  }
}

let head = null;
let tail = null;
let isAnnounced = false;

function invoke({ callback, count, first, second }) {
  if (count === 0) callback();
  else if (count === 1) callback(first);
  else if (count === 2) callback(first, second);
  else apply(callback, undefined, first);
}

function runTicks() {
  while (head !== null) {
    const tick = head;
    head = tick.next;
    // A tenured tick that pointed on would drag the whole chain out of the nursery.
    if (head === null) tail = null;
    else tick.next = null;
    setContext(tick.context);
    if (isWatched) loop.tickStarted();
    invoke(tick);
    if (isWatched) loop.tickEnded();
  }
  setContext(undefined);
  isAnnounced = false;
}

exports.nextTick = function nextTick(callback, first, second) {
  if (typeof callback !== 'function') require('runtime/validate').validateFunction(callback, 'callback');
  const count = arguments.length - 1;
  const tick =
    count > 2
      ? new Tick(callback, count, apply(slice, arguments, [1]), undefined)
      : new Tick(callback, count, first, second);
  if (isWatched) loop.tickScheduled();
  if (tail === null) head = tick;
  else tail.next = tick;
  tail = tick;
  if (!isAnnounced) {
    isAnnounced = true;
    loop.ticksAreWaiting();
  }
};

exports._tickCallback = () => loop.runCheckpoint();

loop.setTickRunner(runTicks);
