// CanvasGradient and CanvasPattern.

const { toColor } = require('browser/canvas/color');
const { areFinite, toFinite } = require('browser/canvas/numbers');
const { pictureOf } = require('browser/canvas/surface');
const { domError, requireArguments, textOrEmpty } = require('browser/realm/idl');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

const natives = native('canvas');

/** `{ handle, isTainted }` */
const paints = createSlot('CanvasGradient or CanvasPattern');

const REPETITIONS = {
  __proto__: null,
  '': [true, true],
  repeat: [true, true],
  'repeat-x': [true, false],
  'repeat-y': [false, true],
  'no-repeat': [false, false],
};

class CanvasGradient {
  constructor() {
    refuseConstruction();
  }

  addColorStop(offset, text) {
    requireArguments(arguments.length, 2);
    const [place, color] = [toFinite(offset), toColor(`${text}`)];
    if (place < 0 || place > 1) throw domError('IndexSizeError', `The offset (${place}) is outside the range 0 to 1.`);
    if (color === null) throw domError('SyntaxError', `'${text}' could not be parsed as a color.`);
    natives.addColorStop(paints.of(this).handle, place, color.packed);
  }
}

class CanvasPattern {
  constructor() {
    refuseConstruction();
  }

  setTransform(transform = undefined) {
    const matrix = require('browser/canvas/matrix').toMatrix(transform);
    if (areFinite(...matrix)) natives.setPatternTransform(paints.of(this).handle, matrix);
  }
}

defineInterface(CanvasGradient);
defineInterface(CanvasPattern);

const gradientOf = (values) =>
  paints.fill(Object.create(CanvasGradient.prototype), {
    handle: natives.createGradient(values.map(toFinite)),
    isTainted: false,
  });

const paintMethods = {
  createLinearGradient(x0, y0, x1, y1) {
    return gradientOf([x0, y0, x1, y1]);
  },

  createRadialGradient(x0, y0, r0, x1, y1, r1) {
    const gradient = gradientOf([x0, y0, r0, x1, y1, r1]);
    if (r0 < 0 || r1 < 0) throw domError('IndexSizeError', 'A radius is negative.');
    return gradient;
  },

  createConicGradient(startAngle, x, y) {
    return gradientOf([startAngle, x, y]);
  },

  createPattern(image, repetition) {
    requireArguments(arguments.length, 2);
    const picture = pictureOf(image);
    const repeats = REPETITIONS[textOrEmpty(repetition)];
    if (repeats === undefined) throw domError('SyntaxError', `'${repetition}' is not a kind of repetition.`);
    const handle = picture && natives.createPattern(picture.bitmap, ...repeats);
    return handle
      ? paints.fill(Object.create(CanvasPattern.prototype), { handle, isTainted: picture.isTainted })
      : null;
  },
};

module.exports = { CanvasGradient, CanvasPattern, paintMethods, paints };
