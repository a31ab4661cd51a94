// Which step is shown, and the ways to move to another.

const { byId } = require('dom');
const { count, duration, size } = require('format');
const { hueOf } = require('names');
const output = require('output');
const queues = require('queues');
const { heap } = require('record');
const ring = require('ring');
const { countWhile } = require('search');
const source = require('source');
const stack = require('stack');
const { indexAt, steps } = require('steps');
const story = require('story');
const timeline = require('timeline');

/** Chips move between lanes up to this many steps a second. */
const FASTEST_ANIMATED = 3;

const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');
const last = steps.length - 1;
let current = steps[0];
/** The pending animation frame, while playing. */
let playing;

function hueOfStep({ type, subject, run, phase }) {
  if (type === 'dropped') return 'fault';
  const callback = subject?.runs ? subject : (subject?.callback ?? run?.callback);
  return callback ? hueOf(callback) : ring.hueOfPhase(phase);
}

function showFigures({ index, time }) {
  const sample = heap[countWhile(heap, ([at]) => at <= time) - 1];
  byId('position').textContent = `${count(index + 1)} of ${count(steps.length)}`;
  byId('clock').textContent = duration(time);
  byId('heap').textContent = sample ? size(sample[1]) : '–';
  byId('scrubber').value = index;
}

function show(index, isAnimated = false) {
  const step = steps[Math.max(0, Math.min(index, last))];
  const frames = stack.framesOf(step);
  current = step;
  const running = stack.show(frames);
  const scheduled = queues.show(step, { goToTime, running, isAnimated: isAnimated && !prefersStillness.matches });
  source.show(step, { frames, scheduled, goToLine, hue: hueOfStep(step.run ? { run: step.run } : step) });
  story.show(step, hueOfStep(step));
  output.show(step, { goToTime });
  ring.show(step);
  timeline.show(step);
  showFigures(step);
}

/** The nearest step in `direction` that passes `test` and the "only my code" filter. */
function find(from, direction, test = () => true) {
  const showsAll = !byId('only-mine').checked;
  for (let index = from + direction; index >= 0 && index <= last; index += direction) {
    if ((showsAll || steps[index].isUsers) && test(steps[index])) return index;
  }
  return undefined;
}

const endIn = (direction) => (direction > 0 ? last : 0);

function pause() {
  cancelAnimationFrame(playing);
  playing = undefined;
  byId('play').textContent = 'Play';
  byId('story').ariaLive = 'polite';
}

let addressUpdate;

/** Keeps the step in the address, for a reload or a link. Browsers refuse frequent updates. */
function remember() {
  clearTimeout(addressUpdate);
  addressUpdate = setTimeout(() => history.replaceState(null, '', `#${current.index + 1}`), 300);
}

function goTo(index, isAnimated) {
  pause();
  show(index, isAnimated);
  remember();
}

const goToTime = (time) => goTo(indexAt(time));

function goToLine(file, line) {
  const isOnLine = (step) => {
    const focus = source.focusOf(step);
    return focus?.file === file && focus.line === line;
  };
  goTo(find(current.index, 1, isOnLine) ?? find(-1, 1, isOnLine) ?? current.index);
}

function play() {
  let [previous, owed] = [performance.now(), 1];
  const advance = (now) => {
    const speed = Number(byId('speed').value);
    // A tab that was hidden does not catch up.
    owed += (Math.min(Math.max(now - previous, 0), 250) / 1000) * speed;
    previous = now;
    let index = current.index;
    for (; owed >= 1; owed--) index = find(index, 1) ?? last;
    if (index !== current.index) show(index, speed <= FASTEST_ANIMATED);
    if (index === last) goTo(last);
    else playing = requestAnimationFrame(advance);
  };
  if (current.index === last) show(0);
  byId('play').textContent = 'Pause';
  byId('story').ariaLive = 'off';
  playing = requestAnimationFrame(advance);
}

const seek = (direction, test) => goTo(find(current.index, direction, test) ?? endIn(direction));

Object.assign(exports, {
  goTo,
  goToTime,
  show,
  toEnd: (direction) => goTo(endIn(direction)),
  step: (direction, isAnimated) => goTo(find(current.index, direction) ?? endIn(direction), isAnimated),
  toCallback: (direction) => seek(direction, ({ type }) => type === 'started'),
  toOutput: (direction) => seek(direction, ({ type }) => type === 'output'),
  toTurn: (direction) => seek(direction, ({ turn }) => turn !== current.turn),
  toCause: () => current.run && goToTime(current.run.callback.queued),
  togglePlay: () => (playing === undefined ? play() : goTo(current.index)),
});
