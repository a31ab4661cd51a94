// Says in words what happened at a step, and why then. Each teller returns those two sentences.

const { byId, element } = require('dom');
const { duration, plural } = require('format');
const { inLane, queueOf } = require('lanes');
const { functionName, label, place, shorten, snippet } = require('names');
const { QUEUES } = require('queues');
const record = require('record');
const { steps } = require('steps');

const PHASES = {
  entry: ['The run begins', 'The first script runs before the loop starts to turn.'],
  pending: ['The pending phase', 'Here the loop reports writes and connection errors that it put off.'],
  poll: ['The poll phase', 'Here the loop asks the system which I/O is ready, and runs those callbacks.'],
  check: [
    'The check phase',
    'Straight after poll, the loop runs the immediates that were queued before this phase began.',
  ],
  closing: ['The closing phase', 'Here the loop tells of handles that have been closed, the last closed first.'],
  timers: ['The timers phase', 'The loop reads the clock, and runs the timers whose time has come.'],
  exit: ['The loop ends', 'Nothing is left that keeps the loop alive.'],
  task: [
    'The loop takes a task',
    'Each turn takes one task: input first, and otherwise the oldest of the highest priority.',
  ],
  events: [
    'Rendering: events',
    'A frame is due. It starts with resize, scroll and animation events, and no task runs until it is painted.',
  ],
  frame: [
    'Rendering: animation frame callbacks',
    'A frame is due. It runs the animation frame callbacks that were requested before this step began.',
  ],
  observers: [
    'Rendering: observers',
    'After the animation frame callbacks, the frame measures the page for its observers.',
  ],
  paint: ['Rendering: paint', 'The frame is complete, and tasks can run again.'],
  idle: ['An idle period', 'No task is ready and no frame is due, so there is time for an idle callback.'],
};

const QUEUED = {
  tick: 'Ticks run when the stack is empty, ahead of microtasks unless those are already being run.',
  microtask: 'Microtasks run in order as soon as the stack is empty, before the loop moves on.',
  immediate: 'Immediates wait until the loop next enters its check phase.',
  input: 'Input goes ahead of other tasks, but never interrupts one.',
  task: 'The loop takes one task each turn, and empties the microtask queue after it.',
  frame: 'It runs just before the next paint. One requested during these callbacks waits for the frame after.',
  idle: 'It runs when no task is ready and no frame is due.',
  io: 'Its callback runs when the loop next polls.',
};

/** A template tag that sets each inserted value as code. Text that is not code goes in as an array. */
function say(strings, ...values) {
  const inserted = (value) => (Array.isArray(value) ? value : [element('code', {}, value)]);
  return strings.flatMap((text, index) => (index < values.length ? [text, ...inserted(values[index])] : [text]));
}

/** A clause may start with the name of a call, which keeps its case. */
const sentence = (clause) => `${clause.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())}.`;
const queueName = (callback) => [QUEUES.find(({ lane }) => lane === queueOf(callback)).noun];
const readyAt = (lane, step) => inLane(lane, step.time).length;

function runsToCompletion(step) {
  const ready = QUEUES.reduce((sum, { lane }) => sum + readyAt(lane, step), 0);
  const waiting =
    ready === 0 ? '' : ` ${plural(ready, 'callback')} ${ready === 1 ? 'is' : 'are'} ready, and must wait.`;
  return `Nothing interrupts running code.${waiting}`;
}

function whatFollows(step) {
  const next = steps.find(({ type, index }) => index > step.index && type === 'started')?.subject.callback.kind;
  const [ticks, microtasks] = [readyAt('tick', step), readyAt('microtask', step)];
  const waiting = [ticks > 0 && plural(ticks, 'tick'), microtasks > 0 && plural(microtasks, 'microtask')];
  if (ticks + microtasks === 0) return `No ${record.isPage ? '' : 'tick or '}microtask waits, so the loop can go on.`;
  const queues = waiting.filter(Boolean).join(' and ');
  if (next === 'tick' || next === 'microtask') return `Before the loop goes on, it has to run ${queues}.`;
  return `That leaves ${queues} in the queue.`;
}

function queued({ subject: callback }) {
  const name = label(callback);
  if (callback.kind === 'io') {
    return [say`${name} waits for I/O`, 'The system watches for it. No thread waits, and JavaScript carries on.'];
  }
  if (callback.repeats) return [say`${name} is registered`, 'It runs each time that there is something to tell it.'];
  if (callback.job) {
    const threads = plural(callback.job.threads, 'thread');
    return [say`${callback.name} goes to the thread pool`, `Its queue is served by ${threads}. JavaScript carries on.`];
  }
  if (callback.kind === 'pool') {
    return [
      say`${callback.name} is requested`,
      'It needs no pool thread. Its callback still waits for the loop to poll.',
    ];
  }
  if (callback.due > callback.queued) {
    const delay = duration(callback.due - callback.queued);
    return [say`A timer is set for ${name}`, `It is due in ${delay}, and then it still has to wait for its turn.`];
  }
  return [say`${name} joins the ${queueName(callback)}`, QUEUED[queueOf(callback)] ?? QUEUED.task];
}

function ready({ subject: callback, run }) {
  const wait = run ? say`It cannot interrupt ${label(run)}, so it waits in the ` : ['It waits its turn in the '];
  const why = [...wait, ...queueName(callback), '.'];
  if (callback.repeats) return [say`The system has news for ${label(callback)}`, why];
  if (!callback.job) return [say`The timer for ${label(callback)} is due`, why];
  const { thread, start, end } = callback.job;
  return [say`Thread ${[`${thread}`]} finishes ${callback.name}, after ${[duration(end - start)]}`, why];
}

function enter({ subject: { func, pause }, stack: { below } }) {
  const name = functionName(func);
  if (pause) return [say`${name} resumes`, say`What it awaited at ${place(func.file, pause.frame.line)} has settled.`];
  if (func.isTopLevel) return [say`${name} starts to run`, 'Its top level runs from the first line on.'];
  if (!below?.func)
    return [say`${name} is called`, 'The callback has reached your code, which now runs until it returns.'];
  return [say`${name} is called`, say`It goes on top of the stack, and ${functionName(below.func)} waits for it.`];
}

function leave({ subject: { how, frame }, stack }) {
  const name = functionName(frame.func);
  const caller = stack?.func ? say`${functionName(stack.func)} carries on.` : [];
  if (how === 'await') {
    const why = 'It leaves the stack. The rest of it becomes a microtask when the promise has settled. ';
    return [say`${name} pauses at ${'await'}`, [why, ...caller]];
  }
  if (how === 'throw')
    return [say`${name} throws`, 'The error unwinds the stack until it is caught, or rejects a promise.'];
  return [say`${name} ${[how === 'yield' ? 'yields' : 'returns']}`, ['It leaves the stack. ', ...caller]];
}

function ended(step) {
  const what = say`${label(step.subject)} is done, after ${[duration(step.subject.end - step.subject.start)]}`;
  return [
    what,
    step.run ? say`It ran inside ${label(step.run)}, which goes on.` : `The stack is empty. ${whatFollows(step)}`,
  ];
}

function sleep({ subject: { start, end }, time }) {
  const [timer] = inLane('timers', time);
  const limit = timer ? `, or at most until the next timer, ${duration(timer.callback.due - time)} away` : '';
  const frame = record.isPage ? ' or a frame is due' : '';
  return [
    `The loop sleeps for ${duration(end - start)}`,
    `Nothing is ready. It waits until I/O arrives${frame}${limit}.`,
  ];
}

const TELLERS = {
  queued,
  ready,
  enter,
  leave,
  ended,
  sleep,
  phase: ({ phase }) => PHASES[phase.stop],
  started: ({ run }) => [say`The loop runs ${label(run)}`, sentence(run.reason)],
  line: (step) => [
    say`Line ${[`${step.stack.line}`]}: ${snippet(step.stack.func.file, step.stack.line)}`,
    runsToCompletion(step),
  ],
  output: (step) => [say`Prints ${shorten(step.subject.text.trim())}`, runsToCompletion(step)],
  cancelled: ({ subject }) => [say`${label(subject)} is cancelled`, 'It is taken out, and will not run.'],
  working: ({ subject: { job, name, queued } }) => [
    say`Thread ${[`${job.thread}`]} starts on ${name}`,
    `The job waited ${duration(job.start - queued)} for a thread, and keeps this one until it is done.`,
  ],
  skip: ({ subject: { func, line } }) => [
    say`${place(func.file, line)} goes on repeating`,
    `It has run ${record.passesPerLine} times in this call. Further passes run, but are not shown.`,
  ],
  unfollowed: () => ['Lines and calls are followed no further', 'The limit is reached. Callbacks are still shown.'],
  dropped: () => ['A frame is dropped', 'The page was busy for the whole of a display period, so nothing was painted.'],
  end: () => [
    'The end of the recording',
    `It covers ${duration(record.end)} and ${plural(record.runs.length, 'callback')}.`,
  ],
};

exports.show = (step, hue) => {
  const [what, why] = TELLERS[step.type](step);
  byId('story').dataset.hue = hue;
  byId('what').replaceChildren(...[what].flat());
  byId('why').replaceChildren(...[why].flat());
};
