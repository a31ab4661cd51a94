// The source, with the current line. Only the lines in sight are in the document.

const { byId, classes, element } = require('dom');
const { highlight } = require('highlight');
const { hueOf } = require('names');
const { files } = require('record');

/** As in the style sheet. */
const LINE_HEIGHT = 20;
const MOST_PIECES = 300;
const LONGEST_PIECE = 2000;

const [pane, list, chooser] = ['source', 'lines', 'file'].map(byId);
let file = files[0];
let shown = { frames: [], scheduled: [] };

const piece = ({ text, kind }) => element('span', { class: kind }, text.slice(0, LONGEST_PIECE));

function draw() {
  if (!file) return;
  const { focus, frames, scheduled, hue, goToLine } = shown;
  chooser.selectedIndex = files.indexOf(file);
  const callers = new Set(frames.filter(({ func }) => func?.file === file).map(({ line }) => line));
  const origins = new Map(scheduled.filter((callback) => callback.file === file).map((each) => [each.line, each]));
  const first = Math.floor(pane.scrollTop / LINE_HEIGHT);
  const inSight = file.pieces.slice(first, first + Math.ceil(pane.clientHeight / LINE_HEIGHT) + 1);
  const rows = inSight.map((pieces, offset) => {
    const line = first + offset + 1;
    const current = focus?.file === file && focus.line === line;
    const attributes = { class: classes({ line: true, current, caller: !current && callers.has(line) }) };
    const row = element(
      'div',
      { ...attributes, 'data-hue': hue },
      element(
        'button',
        { tabindex: -1, title: 'To the next step on this line', click: () => goToLine(file, line) },
        line,
      ),
      origins.has(line) ? element('i', { 'data-hue': hueOf(origins.get(line)) }) : undefined,
      ...pieces.slice(0, MOST_PIECES).map(piece),
    );
    row.style.top = `${(line - 1) * LINE_HEIGHT}px`;
    return row;
  });
  list.replaceChildren(...rows);
}

function open(next) {
  file = next;
  file.pieces ??= highlight(file.text);
  list.style.height = `${file.pieces.length * LINE_HEIGHT}px`;
}

function reveal(line) {
  const top = (line - 1) * LINE_HEIGHT;
  const isInSight = top >= pane.scrollTop && top + 2 * LINE_HEIGHT <= pane.scrollTop + pane.clientHeight;
  if (!isInSight) pane.scrollTop = top - pane.clientHeight / 3;
}

/** The line that a step is about, if it is about one. */
exports.focusOf = ({ type, subject, stack }) => {
  if (type === 'skip') return { file: subject.func.file, line: subject.line };
  if (type === 'leave' && subject.how !== 'return') return { file: subject.frame.func.file, line: subject.frame.line };
  if (stack?.func) return { file: stack.func.file, line: stack.line };
  if (type === 'started' && subject.opening) return { file: subject.opening.func.file, line: subject.opening.line };
  return subject?.file ? { file: subject.file, line: subject.line } : undefined;
};

exports.show = (step, view) => {
  const focus = exports.focusOf(step);
  shown = { ...view, focus };
  if (focus) {
    open(focus.file);
    reveal(focus.line);
  }
  draw();
};

if (file) open(file);
for (const { name } of files) chooser.append(element('option', {}, name));
chooser.addEventListener('change', () => {
  open(files[chooser.selectedIndex]);
  draw();
});
pane.addEventListener('scroll', draw);
new ResizeObserver(draw).observe(pane);
