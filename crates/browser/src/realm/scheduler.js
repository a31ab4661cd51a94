// `scheduler.postTask` and `scheduler.yield`: https://wicg.github.io/scheduling-apis/
// A task's priority and signal follow it across `await` as the async context.

const { defineEventHandler, fire } = require('browser/events/target');
const { SOURCE, cancelTask, queueTask, runScript } = require('browser/loop');
const realm = require('browser/realm');
const { checkCallback, checkChoice, domError } = require('browser/realm/idl');
const { getContext, setContext } = require('runtime/context');
const { AbortController, AbortSignal } = require('runtime/event/abort');
const { onAbort } = require('runtime/event/on-abort');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

const { setPriority } = native('page_loop');

const PRIORITIES = ['user-blocking', 'user-visible', 'background'];

/** `{ priority, tasks, isChanging }`, where `tasks` are the functions that rank its waiting tasks anew. */
const taskSignals = createSlot('TaskSignal');

class TaskSignal extends AbortSignal {
  get priority() {
    return taskSignals.of(this).priority;
  }
}
defineEventHandler(TaskSignal.prototype, 'prioritychange');
defineInterface(TaskSignal);

class TaskController extends AbortController {
  constructor(init = undefined) {
    super();
    const priority = checkChoice(init?.priority ?? 'user-visible', PRIORITIES);
    taskSignals.fill(Object.setPrototypeOf(this.signal, TaskSignal.prototype), {
      priority,
      tasks: new Set(),
      isChanging: false,
    });
  }

  setPriority(value) {
    const state = taskSignals.of(this.signal);
    const [previousPriority, priority] = [state.priority, checkChoice(value, PRIORITIES)];
    if (state.isChanging) throw domError('NotAllowedError', 'The priority is being changed already.');
    if (priority === previousPriority) return;
    Object.assign(state, { priority, isChanging: true });
    for (const rank of state.tasks) rank();
    fire(this.signal, 'prioritychange', { previousPriority }, 'TaskPriorityChangeEvent');
    state.isChanging = false;
  }
}
defineInterface(TaskController);

/** `context` has the `signal` that may abort the task, and the `source` whose `priority` it follows. */
function schedule({ signal, source }, isContinuation, delay, steps, reject) {
  if (signal?.aborted) throw signal.reason;
  const rank = () => setPriority(id, PRIORITIES.indexOf(source.priority) * 2 + Number(isContinuation));
  const run = () => {
    source.tasks?.delete(rank);
    if (!realm.isActive) return;
    runScript(() => {
      steps();
      stopListening?.();
    }, realm);
  };
  const id = queueTask(SOURCE.scheduler, run, delay);
  const abort = () => {
    cancelTask(id);
    source.tasks?.delete(rank);
    reject(signal.reason);
  };
  const stopListening = signal && onAbort(signal, abort);
  source.tasks?.add(rank);
  rank();
}

const DEFAULT_SOURCE = { priority: 'user-visible' };

class Scheduler {
  constructor() {
    refuseConstruction();
  }

  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      checkCallback(callback);
      const { delay = 0, priority, signal } = options ?? {};
      if (!(delay >= 0 && Number.isFinite(+delay))) throw new TypeError('The delay is out of range');
      const fixed = priority === undefined ? undefined : { priority: checkChoice(priority, PRIORITIES) };
      const context = { signal, source: fixed ?? taskSignals.peek(signal) ?? DEFAULT_SOURCE };
      const run = () => {
        setContext(context);
        try {
          resolve(callback());
        } catch (error) {
          reject(error);
        }
        setContext(undefined);
      };
      schedule(context, false, Math.trunc(delay), run, reject);
    });
  }

  yield() {
    return new Promise((resolve, reject) =>
      schedule(getContext() ?? { source: DEFAULT_SOURCE }, true, 0, resolve, reject),
    );
  }
}
defineInterface(Scheduler);

module.exports = { Scheduler, TaskController, TaskSignal, scheduler: Object.create(Scheduler.prototype) };
