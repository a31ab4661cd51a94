// The loop as a ring of phases, with the queues that are emptied after every callback at its centre.

const { byId, shape } = require('dom');
const { count } = require('format');
const { isPage } = require('record');

const CENTRE = { x: 150, y: 130 };
const RADIUS = { x: 108, y: 78 };

/** Clockwise from the top: the phase's `stop`, its title and its colour. */
const STOPS = isPage
  ? [
      ['poll', 'wait', 'none'],
      ['task', 'one task', 'task'],
      ['events', 'UI events', 'frame'],
      ['frame', 'animation', 'frame'],
      ['observers', 'observers', 'frame'],
      ['paint', 'paint', 'frame'],
      ['idle', 'idle', 'idle'],
    ]
  : [
      ['timers', 'timers', 'timer'],
      ['pending', 'pending', 'io'],
      ['poll', 'poll', 'io'],
      ['check', 'check', 'immediate'],
      ['closing', 'closing', 'io'],
    ];

const ring = byId('ring');
const badges = new Map();

function addBadge(key, title, hue, { x, y }, width = 68) {
  const box = shape('rect', { x: x - width / 2, y: y - 11, width, height: 22, rx: 11 });
  badges.set(key, shape('g', { 'data-hue': hue, 'data-stop': key }, box, shape('text', { x, y }, title)));
  ring.append(badges.get(key));
}

function addArrow({ x, y }, degrees) {
  ring.append(
    shape('path', { class: 'arrow', d: 'M-4-4.5 5 0-4 4.5z', transform: `translate(${x} ${y}) rotate(${degrees})` }),
  );
}

const angleOf = (position) => (position / STOPS.length) * 2 * Math.PI;
const pointAt = (angle) => ({ x: CENTRE.x + RADIUS.x * Math.sin(angle), y: CENTRE.y - RADIUS.y * Math.cos(angle) });

ring.append(shape('ellipse', { class: 'track', cx: CENTRE.x, cy: CENTRE.y, rx: RADIUS.x, ry: RADIUS.y }));
ring.append(shape('path', { class: 'track', d: 'M70 20Q120 20 135 45M165 45Q180 20 230 20' }));
addArrow({ x: 100, y: 23 }, 12);
addArrow({ x: 200, y: 23 }, -12);
for (const [position, [key, title, hue]] of STOPS.entries()) {
  const between = angleOf(position + 0.5);
  addArrow(pointAt(between), (Math.atan2(RADIUS.y * Math.sin(between), RADIUS.x * Math.cos(between)) * 180) / Math.PI);
  addBadge(key, title, hue, pointAt(angleOf(position)));
}
addBadge('entry', isPage ? 'load' : 'script', 'script', { x: 44, y: 20 }, 56);
addBadge('exit', isPage ? 'end' : 'exit', 'script', { x: 256, y: 20 }, 56);
if (!isPage) addBadge('tick', 'nextTick', 'tick', { x: CENTRE.x, y: CENTRE.y - 8 }, 84);
addBadge('microtask', 'microtasks', 'microtask', { x: CENTRE.x, y: CENTRE.y + (isPage ? 4 : 18) }, 84);
const turn = ring.appendChild(shape('text', { x: CENTRE.x, y: CENTRE.y - (isPage ? 24 : 34) }));

const renderStep = ring.appendChild(shape('text', { x: CENTRE.x, y: CENTRE.y + 32 }));

exports.hueOfPhase = (phase) => STOPS.find(([key]) => key === phase?.stop)?.[2] ?? 'script';

exports.show = ({ phase, run, turn: number, type }) => {
  for (const [key, badge] of badges)
    badge.classList.toggle('current', key === phase?.stop || key === run?.callback.kind);
  turn.textContent = number === 0 ? '' : `turn ${count(number)}${type === 'sleep' ? ', asleep' : ''}`;
  renderStep.textContent = phase?.name.split('render: ')[1] ?? '';
  ring.setAttribute('aria-label', `Phase: ${phase?.name ?? 'none'}`);
};
