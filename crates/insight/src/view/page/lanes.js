// Where each callback is at each moment. A stay is `{ callback, from, to }`, and a lane is its stays in order.

const { callbacks, isPage } = require('record');
const { presentAt } = require('search');

const lanes = new Map();
/** The pool's threads by number, each with the queue that it serves. */
const threads = new Map();

function addStay(lane, stay) {
  if (stay.from >= stay.to) return;
  if (!lanes.has(lane)) lanes.set(lane, []);
  lanes.get(lane).push(stay);
}

/** The queue that a callback is in once nothing but its turn is missing. */
function queueOf({ kind }) {
  if (isPage && ['timer', 'pool', 'io'].includes(kind)) return 'task';
  return kind === 'pool' ? 'io' : kind;
}

function placeRepeating(callback) {
  addStay(callback.kind === 'io' ? 'handles' : 'listeners', {
    callback,
    from: callback.queued,
    to: callback.withdrawn,
  });
  for (const run of callback.runs) addStay(queueOf(callback), { callback, run, from: run.ready, to: run.start });
}

function placeOnPool(callback, ready) {
  const { thread, queue, start = ready } = callback.job;
  addStay('pool', { callback, from: callback.queued, to: start });
  if (thread === undefined) return;
  threads.set(thread, queue);
  addStay(`thread ${thread}`, { callback, from: start, to: ready });
}

function placeSingle(callback) {
  const [run] = callback.runs;
  const { job, due, queued } = callback;
  const gone = run?.start ?? callback.withdrawn;
  const ready = Math.min(run?.ready ?? (job ? (job.end ?? Infinity) : (due ?? queued)), gone);
  if (job) placeOnPool(callback, ready);
  else addStay('timers', { callback, from: queued, to: ready });
  addStay(queueOf(callback), { callback, run, from: ready, to: gone });
  if (ready > queued && ready < gone) callback.ready = ready;
}

for (const callback of callbacks) {
  if (callback.repeats) placeRepeating(callback);
  else if (callback.kind !== 'script') placeSingle(callback);
}
for (const stays of lanes.values()) stays.sort((a, b) => a.from - b.from);

exports.threads = [...threads].sort(([a], [b]) => a - b).map(([number, queue]) => ({ number, queue }));
exports.queueOf = queueOf;
exports.stays = (lane) => lanes.get(lane) ?? [];

const turnOf = ({ run }) => run?.start ?? Number.MAX_VALUE;

/** Who is in a lane at `time`. Timers go by deadline and queues by turn, which for tasks is not always arrival. */
exports.inLane = (lane, time) => {
  const present = presentAt(exports.stays(lane), time);
  return present.sort(lane === 'timers' ? (a, b) => a.callback.due - b.callback.due : (a, b) => turnOf(a) - turnOf(b));
};
