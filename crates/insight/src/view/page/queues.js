// The panels of what is ready and what waits: a row of chips for each lane.

const { byId, classes, element } = require('dom');
const { count, duration } = require('format');
const { inLane, queueOf, stays, threads } = require('lanes');
const { functionName, hueOf, isForeign, label, place } = require('names');
const { isPage } = require('record');
const { presentAt } = require('search');
const { pauses } = require('steps');

const MOST_CHIPS = 12;
const CHIPS_IN_A_ROW = 2;
const FLIGHT = { duration: 280, easing: 'ease-in-out' };

const AFTER_EACH = 'After every callback, until empty';
const microtasks = { lane: 'microtask', title: 'microtasks', noun: 'microtask queue' };
const QUEUES = isPage
  ? [
      { ...microtasks, heading: AFTER_EACH },
      { lane: 'input', title: 'input', noun: 'input queue', heading: 'One task each turn' },
      { lane: 'task', title: 'tasks', noun: 'task queue' },
      { lane: 'frame', title: 'animation', noun: 'animation frame callbacks', heading: 'Before the next paint' },
      { lane: 'idle', title: 'idle', noun: 'idle callbacks', heading: 'With time to spare', isOptional: true },
    ]
  : [
      { lane: 'tick', title: 'nextTick', noun: 'tick queue', heading: AFTER_EACH },
      microtasks,
      { lane: 'timer', title: 'due timers', noun: 'queue of due timers', heading: 'When the loop reaches their phase' },
      { lane: 'io', title: 'I/O results', noun: 'I/O queue' },
      { lane: 'immediate', title: 'immediates', noun: 'immediate queue' },
    ];

const elapsed = (stay, time) => duration(time - stay.from);
const WAITING = [
  {
    lane: 'timers',
    title: 'timers',
    hue: 'timer',
    note: ({ callback }, time) => `in ${duration(callback.due - time)}`,
  },
  { lane: 'await', title: 'await', hue: 'microtask', isOptional: true },
  { lane: 'handles', title: 'I/O', hue: 'io' },
  { lane: 'listeners', title: 'listeners', hue: 'input', isOptional: true },
  { lane: 'pool', title: 'pool queue', hue: 'pool', note: elapsed, isOptional: true },
  ...threads.map(({ number, queue }) => {
    return {
      lane: `thread ${number}`,
      title: `thread ${number}`,
      hint: `${queue} queue`,
      hue: 'pool',
      note: elapsed,
      isHalf: threads.length > 2,
    };
  }),
];

const staysIn = (lane) => (lane === 'await' ? pauses : stays(lane));
const isUsed = ({ lane, isOptional }) => !isOptional || staysIn(lane).length > 0;

/** A lane that the user's own callbacks ever fill has two rows throughout, so that nothing shifts between steps. */
function isEverCrowded(lane) {
  let present = [];
  return staysIn(lane).some((stay) => {
    if (!stay.callback?.opening || stay.callback.job || stay.callback.kind === 'io') return false;
    present = [...present, stay].filter(({ to }) => to > stay.from);
    return present.length > CHIPS_IN_A_ROW;
  });
}

function addRows(panel, rows) {
  return rows.filter(isUsed).map((row) => {
    const chips = element('div', { class: classes({ chips: true, tall: isEverCrowded(row.lane) }) });
    const total = element('span', {});
    const attributes = {
      class: classes({ lane: true, half: row.isHalf }),
      'data-lane': row.lane,
      'data-hue': row.hue ?? row.lane,
    };
    const node = element('div', attributes, element('b', { title: row.hint }, row.title), chips, total);
    if (row.heading) panel.append(element('h3', {}, row.heading));
    panel.append(node);
    return { ...row, node, chips, total };
  });
}

const rows = [...addRows(byId('queues'), QUEUES), ...addRows(byId('waiting'), WAITING)];
/** Each callback's element, in a lane or on the stack, as last shown. */
let placed = new Map();

function chip(attributes, text, note) {
  return element(
    'button',
    { tabindex: -1, ...attributes },
    element('span', {}, text),
    note && element('small', {}, note),
  );
}

function pauseChip({ frame: { func, line }, to }, goToTime) {
  const title = `Paused at ${place(func.file, line)}`;
  return chip({ class: 'chip', title, click: () => goToTime(to) }, functionName(func), `:${line}`);
}

function callbackChip(row, stay, step, goToTime) {
  const { callback } = stay;
  const { file, line, name, runs } = callback;
  const attributes = {
    class: classes({ chip: true, foreign: isForeign(callback), current: step.subject === callback }),
    title: file ? `${name}, scheduled at ${place(file, line)}` : name,
    'data-hue': row.hue === 'pool' ? 'pool' : hueOf(callback),
    click: () => goToTime((stay.run ?? runs.find(({ start }) => start > step.time))?.start ?? stay.to),
  };
  const note = row.note?.(stay, step.time) ?? (file && `:${line}`);
  return chip(attributes, label(stay.run ?? callback), note);
}

/** Moves each element in from where its callback was, so that the eye can follow it. */
function fly(before) {
  for (const [callback, node] of placed) {
    const [from, to] = [before.get(callback), node.getBoundingClientRect()];
    if (!from || (from.x === to.x && from.y === to.y)) continue;
    const ghost = from.node;
    ghost.classList.add('chip', 'flying');
    const at = ({ x, y }) => ({ left: `${x}px`, top: `${y}px` });
    document.body.append(ghost);
    node.animate({ opacity: [0, 0] }, FLIGHT);
    ghost.animate([at(from), at(to)], FLIGHT).onfinish = () => ghost.remove();
  }
}

function positions() {
  const positionOf = (node) => Object.assign(node.getBoundingClientRect(), { node });
  return new Map([...placed].map(([callback, node]) => [callback, positionOf(node)]));
}

exports.QUEUES = QUEUES;

/** Returns every callback that is in a lane. `running` is the stack's element for the step's run. */
exports.show = (step, { goToTime, isAnimated, running }) => {
  const before = isAnimated && positions();
  const scheduled = [];
  placed = new Map();
  for (const row of rows) {
    const present = row.lane === 'await' ? presentAt(pauses, step.time) : inLane(row.lane, step.time);
    const chips = present.slice(0, MOST_CHIPS).map((stay) => {
      if (!stay.callback) return pauseChip(stay, goToTime);
      const node = callbackChip(row, stay, step, goToTime);
      if (!stay.callback.repeats) placed.set(stay.callback, node);
      return node;
    });
    for (const { callback } of present) if (callback) scheduled.push(callback);
    row.chips.replaceChildren(...chips);
    row.total.textContent = present.length > 1 ? count(present.length) : '';
    row.node.classList.toggle('current', step.run !== undefined && queueOf(step.run.callback) === row.lane);
  }
  if (before && step.type === 'started') placed.set(step.run.callback, running);
  if (before) fly(before);
  placed.delete(step.run?.callback);
  return scheduled;
};
