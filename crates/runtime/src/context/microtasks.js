// `queueMicrotask`. Entering JavaScript from the engine's queue costs more than a short callback does, so callbacks
// with no promise job between them share one place in that queue, and run as a batch (queue-microtask).

const natives = native('context');
const { getContext, setContext } = require('runtime/context');

const { enqueueMicrotask, microtasksQueued } = natives;
/** A host has to see each callback by itself. */
const isWatched = natives.isWatched();

class Entry {
  constructor(callback, startsBatch) {
    this.callback = callback;
    this.context = getContext();
    this.startsBatch = startsBatch;
    this.next = null;
  }
}

let head = null;
let tail = null;
/** The engine's count of jobs just after our last batch was queued, or -1 once that batch is over. */
let batchEnd = -1;

function runEntries() {
  do {
    const entry = head;
    head = entry.next;
    if (head === null) tail = null;
    else entry.next = null;
    setContext(entry.context);
    entry.callback.call(undefined);
  } while (head !== null && !head.startsBatch);
}

function runBatch() {
  try {
    runEntries();
  } finally {
    // What follows a callback that threw runs as soon as the error has been reported.
    if (head === null) batchEnd = -1;
    else if (!head.startsBatch) natives.prependMicrotask(runBatch);
  }
}

exports.queueMicrotask = function queueMicrotask(callback) {
  if (typeof callback !== 'function') require('runtime/validate').validateFunction(callback, 'callback');
  const queued = microtasksQueued();
  const entry = new Entry(callback, isWatched || queued !== batchEnd);
  if (entry.startsBatch) {
    enqueueMicrotask(runBatch);
    batchEnd = queued + 1;
  }
  if (tail === null) head = entry;
  else tail.next = entry;
  tail = entry;
};
