// Path2D, and the methods that it shares with the contexts.

const { areFinite } = require('browser/canvas/numbers');
const { domError, mixIn, requireArguments } = require('browser/realm/idl');
const { createSlot, defineInterface } = require('runtime/interface');

const natives = native('canvas');

/** The native path of a Path2D or a context. */
const paths = createSlot('CanvasPath');
const standalone = createSlot('Path2D');

const TURN = 2 * Math.PI;
const QUARTER = Math.PI / 2;

function checkRadius(radius) {
  if (radius < 0) throw domError('IndexSizeError', `The radius provided (${radius}) is negative.`);
}

function sweepOf(start, end, isCounterclockwise) {
  const direction = isCounterclockwise ? -1 : 1;
  const ahead = (end - start) * direction;
  // An end a whole number of turns behind the start gives a full circle, as in Chromium.
  return direction * (ahead >= 0 ? Math.min(ahead, TURN) : TURN + (ahead % TURN));
}

function addEllipse(path, x, y, radiusX, radiusY, rotation, start, end, isCounterclockwise) {
  if (!areFinite(x, y, radiusX, radiusY, rotation, start) || !Number.isFinite(end)) return;
  checkRadius(Math.min(radiusX, radiusY));
  natives.ellipse(path, x, y, radiusX, radiusY, rotation, start, sweepOf(start, end, isCounterclockwise));
}

/** Clockwise from the top left. Undefined if one is not finite. */
function cornersOf(radii) {
  const list = Object(radii) === radii && Symbol.iterator in radii ? [...radii] : [radii];
  if (list.length < 1 || list.length > 4)
    throw new RangeError(`${list.length} radii provided. Between one and four are necessary.`);
  const corners = list.map((it) => (Object(it) === it ? { x: +(it.x ?? 0), y: +(it.y ?? 0) } : { x: +it, y: +it }));
  if (!corners.every(({ x, y }) => areFinite(x, y))) return undefined;
  if (corners.some(({ x, y }) => x < 0 || y < 0)) throw new RangeError('A radius is negative');
  const [first, second = first, third = first, fourth = second] = corners;
  return [first, second, third, fourth];
}

function addRoundRect(path, x, y, width, height, corners) {
  const [a, b, c, d] = corners;
  const fit = (length, sum) => (sum > Math.abs(length) ? Math.abs(length) / sum : 1);
  const scale = Math.min(fit(width, a.x + b.x), fit(width, d.x + c.x), fit(height, a.y + d.y), fit(height, b.y + c.y));
  // Negative radii mirror the corners of a rectangle that is given backwards.
  const [scaleX, scaleY] = [width < 0 ? -scale : scale, height < 0 ? -scale : scale];
  natives.moveTo(path, x + a.x * scaleX, y);
  for (const [index, corner] of [b, c, d, a].entries()) {
    const [radiusX, radiusY] = [corner.x * scaleX, corner.y * scaleY];
    const centerX = index < 2 ? x + width - radiusX : x + radiusX;
    const centerY = index === 1 || index === 2 ? y + height - radiusY : y + radiusY;
    natives.ellipse(path, centerX, centerY, radiusX, radiusY, 0, (index - 1) * QUARTER, QUARTER);
  }
  natives.closePath(path);
  natives.moveTo(path, x, y);
}

const pathMethods = {
  closePath() {
    natives.closePath(paths.of(this));
  },

  moveTo(x, y) {
    requireArguments(arguments.length, 2);
    if (areFinite(x, y)) natives.moveTo(paths.of(this), +x, +y);
  },

  lineTo(x, y) {
    requireArguments(arguments.length, 2);
    if (areFinite(x, y)) natives.lineTo(paths.of(this), +x, +y);
  },

  quadraticCurveTo(x1, y1, x, y) {
    requireArguments(arguments.length, 4);
    if (areFinite(x1, y1, x, y)) natives.quadraticCurveTo(paths.of(this), +x1, +y1, +x, +y);
  },

  bezierCurveTo(x1, y1, x2, y2, x, y) {
    requireArguments(arguments.length, 6);
    if (areFinite(x1, y1, x2, y2, x, y)) natives.bezierCurveTo(paths.of(this), +x1, +y1, +x2, +y2, +x, +y);
  },

  arcTo(x1, y1, x2, y2, radius) {
    requireArguments(arguments.length, 5);
    if (!areFinite(x1, y1, x2, y2, radius)) return;
    checkRadius(+radius);
    natives.arcTo(paths.of(this), +x1, +y1, +x2, +y2, +radius);
  },

  rect(x, y, width, height) {
    requireArguments(arguments.length, 4);
    if (areFinite(x, y, width, height)) natives.rect(paths.of(this), +x, +y, +width, +height);
  },

  roundRect(x, y, width, height, radii = 0) {
    requireArguments(arguments.length, 4);
    const corners = areFinite(x, y, width, height) ? cornersOf(radii) : undefined;
    if (corners !== undefined) addRoundRect(paths.of(this), +x, +y, +width, +height, corners);
  },

  arc(x, y, radius, start, end, counterclockwise = false) {
    requireArguments(arguments.length, 5);
    addEllipse(paths.of(this), +x, +y, +radius, +radius, 0, +start, +end, counterclockwise);
  },

  ellipse(x, y, radiusX, radiusY, rotation, start, end, counterclockwise = false) {
    requireArguments(arguments.length, 7);
    addEllipse(paths.of(this), +x, +y, +radiusX, +radiusY, +rotation, +start, +end, counterclockwise);
  },
};

function addPath(path, other, transform) {
  const matrix = require('browser/canvas/matrix').toMatrix(transform);
  if (areFinite(...matrix)) natives.addPath(path, other, matrix);
}

class Path2D {
  constructor(source = '') {
    const original = standalone.peek(source);
    const path = natives.createPath(original === undefined ? `${source}` : undefined);
    standalone.fill(paths.fill(this, path), path);
    if (original !== undefined) addPath(path, original);
  }

  addPath(path, transform = undefined) {
    addPath(standalone.of(this), standalone.of(path), transform);
  }
}
mixIn(pathMethods, Path2D);
defineInterface(Path2D);

module.exports = { Path2D, pathMethods, paths, standalone };
