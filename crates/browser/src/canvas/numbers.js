// Web IDL's numbers, as the canvas's methods take them.

/** Most methods do nothing when given an infinity or NaN. Either makes its product with zero NaN. */
const areFinite = (a, b, c = 0, d = 0, e = 0, f = 0) => a * 0 + b * 0 + c * 0 + d * 0 + e * 0 + f * 0 === 0;

function toFinite(value) {
  const number = +value;
  if (!Number.isFinite(number)) throw new TypeError('The provided value is not finite');
  return number;
}

/** `[EnforceRange] long` */
function toLong(value, least = -(2 ** 31)) {
  const number = Math.trunc(toFinite(value)) + 0;
  if (number < least || number >= 2 ** 31) throw new TypeError(`${number} is outside the allowed range`);
  return number;
}

/** A start and a length that may be negative, as a start and a positive length. */
const forwards = (start, length) => (length < 0 ? [start + length, -length] : [start, length]);

module.exports = { areFinite, forwards, toFinite, toLong };
