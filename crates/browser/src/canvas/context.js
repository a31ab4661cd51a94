// The 2D contexts of canvas elements and of OffscreenCanvas.

const { areFinite } = require('browser/canvas/numbers');
const { paintMethods } = require('browser/canvas/paint');
const { pathMethods, paths, standalone } = require('browser/canvas/path');
const { DEFAULT_STYLE, styleMembers } = require('browser/canvas/style');
const { pictureOf } = require('browser/canvas/surface');
const { checkChoice, defineMissing, mixIn, requireArguments } = require('browser/realm/idl');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

const natives = native('canvas');

/** `{ canvas, surface, attributes, handle, style, saved }` */
const contexts = createSlot('CanvasRenderingContext2D');

const imageData = () => require('browser/canvas/image_data');
const matrix = () => require('browser/canvas/matrix');
const text = () => require('browser/canvas/text');

const handleOf = (context) => contexts.of(context).handle;
const isEvenOdd = (rule) => rule !== undefined && checkChoice(rule, ['nonzero', 'evenodd']) === 'evenodd';

function multiply(context, a, b, c, d, e, f) {
  if (areFinite(a, b, c, d, e, f)) natives.transform(handleOf(context), a, b, c, d, e, f);
}

/** For `fill` and `clip`, which take a Path2D, a rule, both or neither. */
function usePath(operation, context, first, second) {
  const path = standalone.peek(first);
  operation(handleOf(context), path, isEvenOdd(path === undefined ? first : second));
}

function testPoint(test, context, args) {
  requireArguments(args.length, 2);
  const path = standalone.peek(args[0]);
  const [x, y, rule] = path === undefined ? args : args.slice(1);
  return areFinite(x, y) && test(handleOf(context), path, [+x, +y], isEvenOdd(rule));
}

const drawingMethods = {
  get canvas() {
    return contexts.of(this).canvas;
  },

  getContextAttributes() {
    return { ...contexts.of(this).attributes };
  },

  isContextLost() {
    return false;
  },

  save() {
    const context = contexts.of(this);
    natives.save(context.handle);
    context.saved.push({ ...context.style });
  },

  restore() {
    const context = contexts.of(this);
    natives.restore(context.handle);
    context.style = context.saved.pop() ?? context.style;
  },

  reset() {
    const { surface } = contexts.of(this);
    surface.resize(surface.width, surface.height);
  },

  scale(x, y) {
    requireArguments(arguments.length, 2);
    multiply(this, +x, 0, 0, +y, 0, 0);
  },

  rotate(angle) {
    requireArguments(arguments.length, 1);
    const sine = Math.sin(angle);
    const cosine = Math.cos(angle);
    multiply(this, cosine, sine, -sine, cosine, 0, 0);
  },

  translate(x, y) {
    requireArguments(arguments.length, 2);
    multiply(this, 1, 0, 0, 1, +x, +y);
  },

  transform(a, b, c, d, e, f) {
    requireArguments(arguments.length, 6);
    multiply(this, +a, +b, +c, +d, +e, +f);
  },

  getTransform() {
    return new (matrix().DOMMatrix)(natives.getTransform(handleOf(this)));
  },

  setTransform(...args) {
    if (args.length > 1) requireArguments(args.length, 6);
    const numbers = args.length > 1 ? args.slice(0, 6).map(Number) : matrix().toMatrix(args[0]);
    if (areFinite(...numbers)) natives.setTransform(handleOf(this), numbers);
  },

  resetTransform() {
    natives.setTransform(handleOf(this));
  },

  clearRect(x, y, width, height) {
    requireArguments(arguments.length, 4);
    if (areFinite(x, y, width, height)) natives.clearRect(handleOf(this), +x, +y, +width, +height);
  },

  fillRect(x, y, width, height) {
    requireArguments(arguments.length, 4);
    if (areFinite(x, y, width, height)) natives.fillRect(handleOf(this), +x, +y, +width, +height);
  },

  strokeRect(x, y, width, height) {
    requireArguments(arguments.length, 4);
    if (areFinite(x, y, width, height)) natives.strokeRect(handleOf(this), +x, +y, +width, +height);
  },

  beginPath() {
    natives.beginPath(paths.of(this));
  },

  fill(first = undefined, second = undefined) {
    usePath(natives.fill, this, first, second);
  },

  stroke(path = undefined) {
    natives.stroke(handleOf(this), path === undefined ? path : standalone.of(path));
  },

  clip(first = undefined, second = undefined) {
    usePath(natives.clip, this, first, second);
  },

  isPointInPath(...args) {
    return testPoint(natives.isPointInPath, this, args);
  },

  isPointInStroke(...args) {
    return testPoint(natives.isPointInStroke, this, args);
  },

  fillText(line, x, y, maxWidth = undefined) {
    requireArguments(arguments.length, 3);
    text().drawText(contexts.of(this), false, `${line}`, +x, +y, maxWidth);
  },

  strokeText(line, x, y, maxWidth = undefined) {
    requireArguments(arguments.length, 3);
    text().drawText(contexts.of(this), true, `${line}`, +x, +y, maxWidth);
  },

  measureText(line) {
    requireArguments(arguments.length, 1);
    return text().measureText(contexts.of(this), `${line}`);
  },

  drawImage(image, ...args) {
    if (args.length !== 2 && args.length !== 4 && args.length < 8)
      throw new TypeError('drawImage takes 3, 5 or 9 arguments');
    const { handle, surface } = contexts.of(this);
    const numbers = args.slice(0, 8).map(Number);
    const picture = pictureOf(image);
    if (picture === null || !numbers.every(Number.isFinite)) return;
    const { bitmap, width, height } = picture;
    surface.isTainted ||= picture.isTainted;
    if (numbers.length === 8) natives.drawImage(handle, bitmap, numbers, numbers.slice(4));
    else
      natives.drawImage(
        handle,
        bitmap,
        [0, 0, width, height],
        [numbers[0], numbers[1], numbers[2] ?? width, numbers[3] ?? height],
      );
  },

  createImageData(...args) {
    return imageData().createImageData(args);
  },

  getImageData(x, y, width, height, settings = undefined) {
    return imageData().getImageData(contexts.of(this).surface, x, y, width, height, settings);
  },

  putImageData(image, ...numbers) {
    if (numbers.length !== 2 && numbers.length < 6) throw new TypeError('putImageData takes 3 or 7 arguments');
    imageData().putImageData(contexts.of(this).surface.bitmap, image, numbers);
  },
};

class CanvasRenderingContext2D {
  constructor() {
    refuseConstruction();
  }
}

class OffscreenCanvasRenderingContext2D {
  constructor() {
    refuseConstruction();
  }
}

const classes = { CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D };
for (const members of [drawingMethods, pathMethods, paintMethods, styleMembers(contexts)])
  mixIn(members, ...Object.values(classes));
defineMissing(CanvasRenderingContext2D.prototype, 'CanvasRenderingContext2D', 'drawFocusIfNeeded');
for (const Class of Object.values(classes)) defineInterface(Class);

function createContext(className, canvas, surface, attributes) {
  const path = natives.createPath();
  const handle = natives.createContext(surface.bitmap, path);
  const context = { canvas, surface, attributes, handle, style: { ...DEFAULT_STYLE }, saved: [] };
  surface.onReplaced = (keepsState) => {
    natives.reset(handle, surface.bitmap, keepsState);
    if (keepsState) return;
    Object.assign(context, { style: { ...DEFAULT_STYLE }, saved: [] });
    surface.isTainted = false;
  };
  return contexts.fill(paths.fill(Object.create(classes[className].prototype), path), context);
}

module.exports = { ...classes, createContext };
