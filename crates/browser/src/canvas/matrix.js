// DOMMatrix and DOMPoint (https://drafts.fxtf.org/geometry/), in two dimensions.

const { defineAccessor, notImplemented } = require('browser/realm/idl');
const { createSlot, defineInterface } = require('runtime/interface');

/** Each matrix's `[a, b, c, d, e, f]`. */
const matrices = createSlot('DOMMatrixReadOnly');
const points = createSlot('DOMPointReadOnly');

const IDENTITY = [1, 0, 0, 1, 0, 0];
const NAMES = ['a', 'b', 'c', 'd', 'e', 'f'];
const ALIASES = ['m11', 'm12', 'm21', 'm22', 'm41', 'm42'];
const OF_DEPTH = { m13: 0, m14: 0, m23: 0, m24: 0, m31: 0, m32: 0, m33: 1, m34: 0, m43: 0, m44: 1 };
const CELLS = [...ALIASES, ...Object.keys(OF_DEPTH)].sort();

function checkFlat(isFlat) {
  if (!isFlat) throw notImplemented('A three-dimensional DOMMatrix');
}

/** The six numbers of a `DOMMatrix2DInit`. */
function toMatrix(init) {
  if (init !== undefined && init !== null && Object(init) !== init) throw new TypeError('The value is not a matrix');
  return NAMES.map((name, index) => {
    const [short, long] = [init?.[name], init?.[ALIASES[index]]];
    if (short !== undefined && long !== undefined && !Object.is(+short + 0, +long + 0)) {
      throw new TypeError(`The matrix's ${name} and ${ALIASES[index]} differ`);
    }
    return +(long ?? short ?? IDENTITY[index]);
  });
}

function toFlatMatrix(init) {
  checkFlat(Object.keys(OF_DEPTH).every((name) => +(init?.[name] ?? OF_DEPTH[name]) === OF_DEPTH[name]));
  return toMatrix(init);
}

const product = ([a, b, c, d, e, f], [g, h, i, j, k, l]) => [
  a * g + c * h,
  b * g + d * h,
  a * i + c * j,
  b * i + d * j,
  a * k + c * l + e,
  b * k + d * l + f,
];

/** Quarter turns are exact. */
function rotation(degrees) {
  const exact = degrees % 90 === 0 ? (number) => Math.round(number) + 0 : Number;
  const [sine, cosine] = [Math.sin, Math.cos].map((ratio) => exact(ratio((degrees * Math.PI) / 180)));
  return [cosine, sine, 0 - sine, cosine, 0, 0];
}

const slope = (degrees) => Math.tan((degrees * Math.PI) / 180);

/** Each gives the new numbers. A read-only matrix has it under this name, and a DOMMatrix with `Self` too. */
const OPERATIONS = {
  multiply: (matrix, other) => product(matrix, toFlatMatrix(other)),
  translate(matrix, x = 0, y = 0, z = 0) {
    checkFlat(+z === 0);
    return product(matrix, [1, 0, 0, 1, +x, +y]);
  },
  scale(matrix, x = 1, y = x, z = 1, originX = 0, originY = 0) {
    checkFlat(+z === 1);
    return product(matrix, [+x, 0, 0, +y, originX - x * originX, originY - y * originY]);
  },
  rotate(matrix, x = 0, y = undefined, z = undefined) {
    if (y === undefined && z === undefined) return product(matrix, rotation(+x));
    checkFlat(+x === 0 && +(y ?? 0) === 0);
    return product(matrix, rotation(+(z ?? 0)));
  },
  skewX: (matrix, degrees = 0) => product(matrix, [1, 0, slope(degrees), 1, 0, 0]),
  skewY: (matrix, degrees = 0) => product(matrix, [1, slope(degrees), 0, 1, 0, 0]),
};

function inverse([a, b, c, d, e, f]) {
  const determinant = a * d - b * c;
  return [d, -b, -c, a, c * f - d * e, b * e - a * f].map((cell) => (determinant ? cell / determinant : Number.NaN));
}

function change(matrix, numbers) {
  matrices.of(matrix).splice(0, NAMES.length, ...numbers);
  return matrix;
}

class DOMMatrixReadOnly {
  constructor(init = IDENTITY) {
    if (typeof init === 'string' && init !== '') throw notImplemented('Making a DOMMatrix from CSS text');
    const numbers = Array.from(init || IDENTITY, Number);
    checkFlat(numbers.length !== CELLS.length);
    if (numbers.length !== NAMES.length) throw new TypeError('A matrix has 6 or 16 numbers');
    matrices.fill(this, numbers);
  }

  static fromMatrix(other = undefined) {
    return new DOMMatrixReadOnly(toFlatMatrix(other));
  }

  get is2D() {
    return !matrices.of(this).every(Number.isNaN);
  }

  get isIdentity() {
    return matrices.of(this).every((cell, index) => cell === IDENTITY[index]);
  }

  inverse() {
    return new DOMMatrix(inverse(matrices.of(this)));
  }

  flipX() {
    return new DOMMatrix(OPERATIONS.scale(matrices.of(this), -1, 1));
  }

  flipY() {
    return new DOMMatrix(OPERATIONS.scale(matrices.of(this), 1, -1));
  }

  transformPoint(point = undefined) {
    const [a, b, c, d, e, f] = matrices.of(this);
    const { x, y, z, w } = DOMPoint.fromPoint(point);
    return new DOMPoint(a * x + c * y + e * w, b * x + d * y + f * w, z, w);
  }

  toFloat32Array() {
    return Float32Array.from(CELLS, (name) => this[name]);
  }

  toFloat64Array() {
    return Float64Array.from(CELLS, (name) => this[name]);
  }

  toJSON() {
    return Object.fromEntries([...NAMES, ...CELLS, 'is2D', 'isIdentity'].map((name) => [name, this[name]]));
  }

  toString() {
    return `matrix(${matrices.of(this).join(', ')})`;
  }
}

class DOMMatrix extends DOMMatrixReadOnly {
  static fromMatrix(other = undefined) {
    return new DOMMatrix(toFlatMatrix(other));
  }

  invertSelf() {
    return change(this, inverse(matrices.of(this)));
  }

  preMultiplySelf(other = undefined) {
    return change(this, product(toFlatMatrix(other), matrices.of(this)));
  }
}

class DOMPointReadOnly {
  constructor(x = 0, y = 0, z = 0, w = 1) {
    points.fill(this, { x: +x, y: +y, z: +z, w: +w });
  }

  static fromPoint(point = undefined) {
    return new DOMPointReadOnly(point?.x, point?.y, point?.z, point?.w);
  }

  matrixTransform(matrix = undefined) {
    return DOMMatrix.fromMatrix(matrix).transformPoint(this);
  }

  toJSON() {
    return { ...points.of(this) };
  }
}

class DOMPoint extends DOMPointReadOnly {
  static fromPoint(point = undefined) {
    return new DOMPoint(point?.x, point?.y, point?.z, point?.w);
  }
}

function defineNumber(ReadOnly, Writable, name, slot, key) {
  const get = function () {
    return slot.of(this)[key];
  };
  defineAccessor(ReadOnly.prototype, name, get);
  defineAccessor(Writable.prototype, name, get, function (value) {
    slot.of(this)[key] = +value;
  });
}

for (const [index, name] of [...NAMES, ...ALIASES].entries()) {
  defineNumber(DOMMatrixReadOnly, DOMMatrix, name, matrices, index % NAMES.length);
}
for (const name of 'xyzw') defineNumber(DOMPointReadOnly, DOMPoint, name, points, name);
for (const [name, cell] of Object.entries(OF_DEPTH)) {
  const set = (value) => checkFlat(+value === cell);
  defineAccessor(DOMMatrixReadOnly.prototype, name, () => cell, set);
}
for (const [name, operate] of Object.entries(OPERATIONS)) {
  DOMMatrixReadOnly.prototype[name] = function (...args) {
    return new DOMMatrix(operate(matrices.of(this), ...args));
  };
  DOMMatrix.prototype[`${name}Self`] = function (...args) {
    return change(this, operate(matrices.of(this), ...args));
  };
}
for (const Class of [DOMMatrixReadOnly, DOMMatrix, DOMPointReadOnly, DOMPoint]) defineInterface(Class);

module.exports = { DOMMatrix, DOMMatrixReadOnly, DOMPoint, DOMPointReadOnly, toMatrix };
