// The whole run against real time: callbacks, frames, pool threads and the heap.

const { byId, element } = require('dom');
const { duration } = require('format');
const { stays, threads } = require('lanes');
const { hueOf } = require('names');
const record = require('record');
const { steps } = require('steps');

const NARROWEST_WINDOW = 0.05;
const POOL_HEIGHT = 20;

const area = byId('tracks');
const canvas = area.querySelector('canvas');
const pen = canvas.getContext('2d');
const whole = { start: steps[0].time, length: Math.max(record.end - steps[0].time, NARROWEST_WINDOW) };
const visible = { ...whole };
let cursorTime = whole.start;
let colours;

const xOf = (time) => ((time - visible.start) / visible.length) * area.clientWidth;
const timeOf = ({ clientX }) =>
  visible.start + ((clientX - area.getBoundingClientRect().x) / area.clientWidth) * visible.length;

/** A canvas cannot read the style sheet's colours itself. */
function colour(hue) {
  if (!colours.has(hue)) {
    const probe = area.appendChild(element('i', { 'data-hue': hue, style: 'color: var(--hue)' }));
    colours.set(hue, getComputedStyle(probe).color);
    probe.remove();
  }
  return colours.get(hue);
}

/** Returns a function that draws bars from left to right, and leaves out those that add no pixel. */
function barPainter(top, height) {
  const [width, start, scale] = [area.clientWidth, visible.start, area.clientWidth / visible.length];
  let painted = -1;
  return (from, to, hue) => {
    const left = Math.max(-2, (from - start) * scale);
    const right = Math.min(width, Math.max((Math.min(to, record.end) - start) * scale - 0.5, left + 1.5));
    if (left > width || right < painted + 1) return;
    painted = right;
    pen.fillStyle = colour(hue);
    pen.fillRect(Math.min(left, width - 1.5), top, right - left || 1.5, height);
  };
}

function drawCallbacks(top, height) {
  const bar = barPainter(top, height);
  for (const { start, end, callback, parent } of record.runs) if (!parent) bar(start, end, hueOf(callback));
}

function drawFrames(top, height) {
  const [painted, dropped] = [barPainter(top, height), barPainter(top, height)];
  for (const time of record.frames) painted(time, time, 'frame');
  for (const time of record.droppedFrames) dropped(time, time, 'fault');
}

function drawThreads(top, height) {
  const each = height / threads.length;
  for (const [row, { number }] of threads.entries()) {
    const bar = barPainter(top + row * each, each > 3 ? each - 1 : each);
    for (const { from, to } of stays(`thread ${number}`)) bar(from, to, 'pool');
  }
}

function drawHeap(top, height) {
  const peak = record.heap.reduce((most, [, bytes]) => Math.max(most, bytes), 1);
  pen.globalAlpha = 0.35;
  pen.fillStyle = colour('none');
  pen.beginPath();
  for (const [index, [time, bytes]] of record.heap.entries()) {
    const [left, right] = [time, record.heap[index + 1]?.[0] ?? record.end].map((at) => Math.max(0, xOf(at)));
    pen.rect(left, top + height, right - left, (-bytes / peak) * height);
  }
  pen.fill();
  pen.globalAlpha = 1;
}

function drawAxis(top) {
  const rough = visible.length / (area.clientWidth / 90);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * [2, 5, 10].find((factor) => factor * power >= rough);
  const digits = Math.max(0, -Math.floor(Math.log10(gap)));
  pen.fillStyle = colour('none');
  pen.font = '10px sans-serif';
  for (let mark = Math.ceil(visible.start / gap); mark * gap < visible.start + visible.length; mark++) {
    pen.fillRect(xOf(mark * gap), top, 1, 10);
    pen.fillText(
      gap >= 1000 ? duration(mark * gap) : `${(mark * gap).toFixed(digits)} ms`,
      xOf(mark * gap) + 4,
      top + 9,
    );
  }
}

const TRACKS = [
  { name: 'callbacks', height: 18, draw: drawCallbacks },
  record.isPage && { name: 'frames', height: 16, draw: drawFrames },
  threads.length > 0 && { name: 'pool', height: POOL_HEIGHT, draw: drawThreads },
  { name: 'heap', height: 16, draw: drawHeap },
  { name: '', height: 13, draw: drawAxis },
].filter(Boolean);
const HEIGHT = TRACKS.reduce((sum, { height }) => sum + height, 0);

function draw() {
  if (area.clientWidth === 0) return;
  colours = new Map();
  canvas.width = area.clientWidth * devicePixelRatio;
  canvas.height = HEIGHT * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  let top = 0;
  for (const track of TRACKS) {
    track.draw(top + 1, track.height - 3);
    top += track.height;
  }
  placeCursor();
}

function placeCursor() {
  const x = xOf(cursorTime);
  Object.assign(byId('cursor'), { hidden: x < -1 || x > area.clientWidth + 1 }).style.left = `${x}px`;
}

function look(start, length) {
  visible.length = length;
  visible.start = Math.max(whole.start, Math.min(start, whole.start + whole.length - length));
  draw();
}

function zoom(factor, around = cursorTime) {
  const length = Math.max(NARROWEST_WINDOW, Math.min(visible.length / factor, whole.length));
  look(around - ((around - visible.start) / visible.length) * length, length);
}

exports.zoom = zoom;
exports.draw = draw;

exports.show = ({ time }) => {
  cursorTime = time;
  if (time < visible.start || time > visible.start + visible.length) look(time - visible.length / 4, visible.length);
  else placeCursor();
};

exports.connect = (goToTime) => {
  area.addEventListener('pointerdown', (event) => {
    area.setPointerCapture(event.pointerId);
    goToTime(timeOf(event));
  });
  area.addEventListener('pointermove', (event) => area.hasPointerCapture(event.pointerId) && goToTime(timeOf(event)));
  area.addEventListener('wheel', (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 300), timeOf(event));
  });
};

canvas.style.height = `${HEIGHT}px`;
byId('track-names').append(...TRACKS.map(({ name, height }) => element('div', { style: `height: ${height}px` }, name)));
new ResizeObserver(draw).observe(area);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
