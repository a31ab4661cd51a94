// `queueMicrotask`. Entering JavaScript from the engine's queue costs more than a short callback does, so callbacks
// with no promise job between them share one place in that queue, and run as a batch (queue-microtask).

const natives = native('context');
const { getContext, setContext } = require('runtime/context');

const { enqueueMicrotask, microtasksQueued } = natives;
/** A host has to see each callback by itself. */
const isWatched = natives.isWatched();

/** A slot of the queue, which is a ring that grows by one when it is full. */
class Slot {
  callback = undefined;
  context = undefined;
  startsBatch = false;
  next = this;
}

/** A larger ring is let go once it is empty. */
const MOST_SLOTS_KEPT = 1024;

/** `batchEnd` is the engine's count of jobs just after our last batch was queued, or -1 once that batch is over. */
const queue = { first: new Slot(), free: null, slots: 1, batchEnd: -1 };
queue.free = queue.first;

function endLastBatch() {
  queue.batchEnd = -1;
  if (queue.slots <= MOST_SLOTS_KEPT) return;
  queue.first = queue.free = new Slot();
  queue.slots = 1;
}

function runEntries() {
  do {
    const slot = queue.first;
    const { callback } = slot;
    queue.first = slot.next;
    setContext(slot.context);
    slot.callback = slot.context = undefined;
    callback();
  } while (queue.first !== queue.free && !queue.first.startsBatch);
}

function runBatch() {
  try {
    runEntries();
  } finally {
    // What follows a callback that threw runs as soon as the error has been reported.
    if (queue.first === queue.free) endLastBatch();
    else if (!queue.first.startsBatch) natives.prependMicrotask(runBatch);
  }
}

function widenAfter(slot) {
  const added = new Slot();
  added.next = slot.next;
  slot.next = added;
  queue.slots++;
}

exports.queueMicrotask = function queueMicrotask(callback) {
  if (typeof callback !== 'function') require('runtime/validate').validateFunction(callback, 'callback');
  const queued = microtasksQueued();
  const slot = queue.free;
  slot.context = getContext();
  if (slot.next === queue.first) widenAfter(slot);
  slot.startsBatch = isWatched || queued !== queue.batchEnd;
  if (slot.startsBatch) {
    enqueueMicrotask(runBatch);
    queue.batchEnd = queued + 1;
  }
  slot.callback = callback;
  queue.free = slot.next;
};
