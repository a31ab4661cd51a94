// What the program has printed so far, each write in the colour of the callback that made it.

const { byId, classes, element } = require('dom');
const { plural } = require('format');
const { hueOf } = require('names');
const { output } = require('record');
const { countWhile } = require('search');

const MOST_WRITES = 100;
const LONGEST_WRITE = 20_000;
const TERMINAL_CODE = new RegExp(`${String.fromCharCode(27)}\\[[\\d;?]*[A-Za-z]`, 'g');

for (const write of output) write.text = write.text.replace(TERMINAL_CODE, '');

function row(write, step, goToTime) {
  const { text, run, time, isError } = write;
  const attributes = {
    class: classes({ current: step.subject === write, error: isError }),
    'data-hue': run && hueOf(run.callback),
    click: () => getSelection().isCollapsed && goToTime(time),
  };
  const excess = text.length - LONGEST_WRITE;
  return element(
    'div',
    attributes,
    excess > 0 ? `${text.slice(0, LONGEST_WRITE)}… (${plural(excess, 'more character')})` : text,
  );
}

exports.show = (step, { goToTime }) => {
  const pane = byId('console');
  const end = countWhile(output, ({ time }) => time <= step.time);
  const start = Math.max(0, end - MOST_WRITES);
  pane.replaceChildren(...output.slice(start, end).map((write) => row(write, step, goToTime)));
  if (start > 0) pane.prepend(element('div', { class: 'empty' }, plural(start, 'earlier write')));
  pane.scrollTop = pane.scrollHeight;
};
