const log = (...parts) => console.log(parts.join(' '));
const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const context = (width, height, options) =>
  Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', options);
const pixel = (g, x, y) => g.getImageData(x, y, 1, 1).data.join();

function attempt(label, steps) {
  try {
    log(`${label}:`, steps());
  } catch (error) {
    log(`${label}: throws`, error.name);
  }
}

/** Rasterisers differ at edges and in the last bit, so each channel is rounded to a sixth of its range. */
const roughly = (g, x, y) =>
  g
    .getImageData(x, y, 1, 1)
    .data.map((channel) => Math.round(channel / 51))
    .join('');

/** Logs each `[x, y]` as `#` if it is mostly painted and `.` if not. */
function probe(label, g, ...points) {
  log(`${label}:`, points.map(([x, y]) => (g.getImageData(x, y, 1, 1).data[3] > 127 ? '#' : '.')).join(''));
}

Object.assign(globalThis, { attempt, context, log, once, pixel, probe, roughly });
