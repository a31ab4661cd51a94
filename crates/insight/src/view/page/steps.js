// Replays the record into steps. A step has a `type`, a `time`, a `subject`, and the phase, run and stack of that moment.
//
// A stack is a chain of frames that are never changed, so steps share them and going back costs nothing.
// A frame is `{ below, run }` for a callback's start, or `{ below, func, line }` for a function of the user's.

const { snippet } = require('names');
const record = require('record');
const { countWhile } = require('search');
require('lanes');

/** A shorter sleep is only a look for I/O. */
const SHORTEST_SLEEP = 0.2;
/** The engine also stops where a function ends, which says nothing that the return does not. */
const ONLY_CLOSES = /^(?:[\s)\]};,]*|<\/script>.*)$/;

function eventsInOrder() {
  const events = [];
  const add = (time, type, subject) => time <= record.end && events.push({ time, type, subject });
  for (const phase of record.phases) add(phase.time, 'phase', phase);
  for (const move of record.moves) add(move.time, move.type, move);
  for (const write of record.output) add(write.time, 'output', write);
  add(record.followedUntil, 'unfollowed');
  for (const time of record.droppedFrames) add(time, 'dropped');
  for (const sleep of record.sleeps) if (sleep.end - sleep.start >= SHORTEST_SLEEP) add(sleep.start, 'sleep', sleep);
  for (const callback of record.callbacks) {
    if (callback.kind !== 'script') add(callback.queued, 'queued', callback);
    if (!callback.repeats) add(callback.withdrawn, 'cancelled', callback);
    add(callback.job?.start, 'working', callback);
    add(callback.ready, 'ready', callback);
  }
  for (const run of record.runs) {
    if (run.callback.repeats && run.ready < run.start) add(run.ready, 'ready', run.callback);
    add(run.start, 'started', run);
    add(run.end, 'ended', run);
  }
  return events.sort((a, b) => a.time - b.time);
}

let steps = [];
/** Each `await` in the user's code, as a stay. */
const pauses = [];
const now = { phase: record.phases[0], turn: 0, run: undefined, stack: undefined };
/** The step for entering the phase, which is kept only if something happens there. */
let phaseStep;

const stepOf = ({ time, type, subject }) => {
  return { time, type, subject, phase: now.phase, turn: now.turn, run: now.run, stack: now.stack };
};

function emit(event) {
  if (phaseStep && event.type !== 'sleep') steps.push(phaseStep);
  phaseStep = undefined;
  steps.push(stepOf(event));
}

function claimForUser(opening) {
  if (!now.run) return;
  now.run.opening ??= opening;
  now.run.callback.opening ??= opening;
  for (let run = now.run; run; run = run.parent) run.isUsers = run.callback.isUsers = true;
}

const handlers = {
  phase(event) {
    now.phase = event.subject;
    if (now.phase.stop === 'poll') now.turn++;
    phaseStep = undefined;
    if (now.phase.stop === 'paint') emit(event);
    else phaseStep = stepOf(event);
  },
  started(event) {
    now.run = event.subject;
    now.stack = now.run.base = { below: now.stack, run: now.run };
    emit(event);
  },
  ended(event) {
    const run = event.subject;
    // Runs that an exit cuts short all end at once, the outermost first.
    if (run.parent?.end === run.end) return;
    now.stack = run.base.below;
    now.run = run.parent;
    emit(event);
  },
  output(event) {
    claimForUser();
    event.subject.run = now.run;
    emit(event);
  },
  enter(event) {
    const move = event.subject;
    move.func = record.functions[move.func];
    move.pause = pauses[move.resumes];
    if (move.pause) move.pause.to = now.run?.callback.kind === 'microtask' ? now.run.callback.queued : event.time;
    now.stack = { below: now.stack, func: move.func, line: move.line };
    claimForUser(move);
    emit(event);
  },
  line(event) {
    const { line } = event.subject;
    if (!now.stack?.func || ONLY_CLOSES.test(snippet(now.stack.func.file, line))) return;
    now.stack = { ...now.stack, line };
    emit(event);
  },
  unfollowed(event) {
    now.stack = now.run?.base;
    emit(event);
  },
  skip(event) {
    const move = event.subject;
    const previous = steps.at(-1);
    move.func = record.functions[move.func];
    // A line can have several breakpoints, which drop out one after the other.
    if (previous.type !== 'skip' || previous.subject.line !== move.line) emit(event);
  },
  leave(event) {
    const frame = now.stack;
    const move = Object.assign(event.subject, { frame });
    if (move.how === 'await') pauses.push({ frame, from: event.time, to: Infinity });
    if (!frame?.func) return;
    now.stack = frame.below;
    // The end of a callback is one step, not two.
    if (move.how !== 'stop' && (move.how !== 'return' || now.stack?.func)) emit(event);
  },
};

for (const event of eventsInOrder()) (handlers[event.type] ?? emit)(event);
phaseStep = undefined;
emit({ time: record.end, type: 'end' });

/** The run or callback that a step is about. */
const actorOf = (step) => (step.type === 'ended' || step.subject?.runs ? step.subject : step.run);

/** The runtime's calls around the exit events are of no interest unless the program listens. */
const isBookkeeping = (step) => step.phase?.stop === 'exit' && !(actorOf(step)?.isUsers ?? step.type === 'end');
steps = steps.filter((step) => !isBookkeeping(step));

for (let index = steps.length - 1; index >= 0; index--) {
  const step = steps[index];
  step.index = index;
  const actor = actorOf(step);
  const leadsOn = step.type === 'phase' && step.phase.stop !== 'paint';
  step.isUsers = leadsOn ? steps[index + 1].isUsers : !actor || actor.isUsers === true;
}

exports.steps = steps;
exports.pauses = pauses.filter(({ frame, from, to }) => frame?.func && to > from);
/** The index of the last step at or before `time`. */
exports.indexAt = (time) => Math.max(0, countWhile(steps, (step) => step.time <= time) - 1);
