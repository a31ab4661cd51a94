// Starts the page, and connects its keys and controls to the player.

const { byId } = require('dom');
const player = require('player');
const { notes, title } = require('record');
const { steps } = require('steps');
const timeline = require('timeline');

function changeSpeed(by) {
  const speed = byId('speed');
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
  timeline.draw();
}

/** Each is a key, what it does, and the button that does the same. */
const COMMANDS = [
  [' ', player.togglePlay, 'play'],
  ['ArrowRight', ({ repeat }) => player.step(1, !repeat), 'forward'],
  ['ArrowLeft', ({ repeat }) => player.step(-1, !repeat), 'back'],
  ['ArrowDown', () => player.toCallback(1), 'next-callback'],
  ['ArrowUp', () => player.toCallback(-1), 'previous-callback'],
  ['PageDown', () => player.toTurn(1)],
  ['PageUp', () => player.toTurn(-1)],
  ['Home', () => player.toEnd(-1), 'first'],
  ['End', () => player.toEnd(1), 'last'],
  ['o', ({ shiftKey }) => player.toOutput(shiftKey ? -1 : 1)],
  ['c', player.toCause],
  ['m', () => byId('only-mine').click()],
  ['[', () => changeSpeed(-1)],
  [']', () => changeSpeed(1)],
  ['+', () => timeline.zoom(2)],
  ['=', () => timeline.zoom(2)],
  ['-', () => timeline.zoom(0.5)],
  ['t', switchTheme, 'theme'],
  ['?', () => byId('keys').showModal(), 'help'],
];

/** A control that was reached with Tab keeps the keys that work it. */
function isForControl({ target, key }) {
  if (target.closest('dialog')) return true;
  if (key === ' ') return target.matches('button, select, [type=checkbox]');
  return /^(ArrowUp|ArrowDown|Page)/.test(key) && target.matches('select, .scroll');
}

document.addEventListener('keydown', (event) => {
  const command = COMMANDS.find(([key]) => key.toLowerCase() === event.key.toLowerCase());
  if (!command || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
  event.preventDefault();
  command[1](event);
});
// What is only clicked gives the keys back. A key press that works a control counts no clicks.
document.addEventListener('click', ({ detail, target }) => {
  if (detail > 0 && !target.matches('select')) document.activeElement.blur();
});
for (const [, action, button] of COMMANDS) if (button) byId(button).addEventListener('click', action);

const scrubber = Object.assign(byId('scrubber'), { max: steps.length - 1 });
scrubber.addEventListener('input', () => player.goTo(scrubber.valueAsNumber));
timeline.connect(player.goToTime);

document.title = `${title} · gyre view`;
byId('title').textContent = title;
Object.assign(byId('notes'), { textContent: notes.join(' '), hidden: notes.length === 0 });

const showAddressed = () => player.show((Number.parseInt(location.hash.slice(1), 10) || 1) - 1);
addEventListener('hashchange', showAddressed);
showAddressed();
