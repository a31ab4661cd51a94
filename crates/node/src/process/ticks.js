// `process.nextTick`. The checkpoint in Rust calls `runTicks` after it has been told that some are waiting.

const loop = native('loop');
const callWith = require('runtime/call');
const { getContext, setContext } = require('runtime/context');

const isWatched = native('context').isWatched();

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
/** Null while `head` is the only one. */
let tail = null;
let isAnnounced = false;

function invoke({ callback, count, first, second }) {
  if (count === 0) callback();
  else if (count === 1) callback(first);
  else if (count === 2) callback(first, second);
  else callWith(callback, undefined, first);
}

function runTicks() {
  while (head !== null) {
    const tick = head;
    head = tick.next;
    // A tenured tick that pointed on would drag the whole chain out of the nursery.
    if (head !== null) tick.next = null;
    if (tail === head && tail !== null) tail = null;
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
  const tick = new Tick(callback, count, first, second);
  if (count > 2) {
    // Passing `arguments` on would make the engine build that object for every call.
    tick.first = [];
    for (let i = 1; i <= count; i++) tick.first.push(arguments[i]);
  }
  if (isWatched) loop.tickScheduled();
  if (head === null) head = tick;
  else {
    (tail ?? head).next = tick;
    tail = tick;
  }
  if (!isAnnounced) {
    isAnnounced = true;
    loop.ticksAreWaiting();
  }
};

exports._tickCallback = () => loop.runCheckpoint();

loop.setTickRunner(runTicks);
