// node:punycode: the encoding of RFC 3492 alone, with none of the mapping that `url.domainToASCII` does.

// The parameters of section 5.
const BASE = 36;
const T_MIN = 1;
const T_MAX = 26;
const SKEW = 38;
const DAMP = 700;
const INITIAL_BIAS = 72;
const INITIAL_N = 128;

const DIGITS = 'abcdefghijklmnopqrstuvwxyz0123456789';
const MAX_DELTA = 2 ** 31 - 1;

const codePointsOf = (text) => Array.from(text, (character) => character.codePointAt(0));
const textOf = (codePoints) => Array.from(codePoints, (point) => String.fromCodePoint(point)).join('');
const isAscii = (text) => /^\p{ASCII}*$/u.test(text);
const threshold = (position, bias) => Math.min(Math.max(BASE * position - bias, T_MIN), T_MAX);

function checked(delta) {
  if (delta > MAX_DELTA) throw new RangeError('Overflow: input needs wider integers to process');
  return delta;
}

/** Section 6.1. */
function adaptBias(delta, count, isFirst) {
  let scaled = Math.floor(delta / (isFirst ? DAMP : 2));
  scaled += Math.floor(scaled / count);
  let divisions = 0;
  for (; scaled > ((BASE - T_MIN) * T_MAX) / 2; divisions++) scaled = Math.floor(scaled / (BASE - T_MIN));
  return BASE * divisions + Math.floor((BASE * scaled) / (scaled + SKEW));
}

/** Section 3.3: little-endian digits, of which only the last is below its threshold. */
function writeNumber(value, bias, position = 1) {
  const t = threshold(position, bias);
  if (value < t) return DIGITS[value];
  return DIGITS[t + ((value - t) % (BASE - t))] + writeNumber(Math.floor((value - t) / (BASE - t)), bias, position + 1);
}

/** The reverse of `writeNumber`; takes its digits off the end of `unread`. */
function readNumber(unread, bias) {
  let value = 0;
  for (let position = 1, weight = 1; ; position++) {
    const character = unread.pop();
    const digit = character !== undefined && isAscii(character) ? DIGITS.indexOf(character.toLowerCase()) : -1;
    if (digit === -1) throw new RangeError('Invalid input');
    value = checked(value + digit * weight);
    const t = threshold(position, bias);
    if (digit < t) return value;
    weight = checked(weight * (BASE - t));
  }
}

function encode(text) {
  const points = codePointsOf(text);
  const basic = textOf(points.filter((point) => point < INITIAL_N));
  let encoded = basic === '' ? '' : `${basic}-`;
  let placed = basic.length;
  let previous = { point: INITIAL_N, index: -1 };
  let bias = INITIAL_BIAS;
  for (const point of new Set(points.filter((value) => value >= INITIAL_N).sort((a, b) => a - b))) {
    let index = 0;
    for (const other of points) {
      if (other === point) {
        const delta = checked((point - previous.point) * (placed + 1) + index - previous.index - 1);
        encoded += writeNumber(delta, bias);
        bias = adaptBias(delta, placed + 1, placed === basic.length);
        previous = { point, index };
        placed++;
      }
      if (other <= point) index++;
    }
  }
  return encoded;
}

function decode(encoded) {
  const basic = encoded.slice(0, Math.max(encoded.lastIndexOf('-'), 0));
  if (!isAscii(basic)) throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  const points = codePointsOf(basic);
  const unread = [...encoded.slice(basic === '' ? 0 : basic.length + 1)].reverse();
  for (let point = INITIAL_N, index = 0, bias = INITIAL_BIAS; unread.length > 0; index++) {
    const delta = readNumber(unread, bias);
    const slots = points.length + 1;
    bias = adaptBias(delta, slots, points.length === basic.length);
    point = checked(point + Math.floor((index + delta) / slots));
    index = (index + delta) % slots;
    points.splice(index, 0, point);
  }
  return textOf(points);
}

/** Converts each label of a domain, or of the domain in an email address. */
function mapLabels(address, convert) {
  const domainStart = address.indexOf('@') + 1;
  return (
    address.slice(0, domainStart) +
    address
      .slice(domainStart)
      .split(/[.\u3002\uff0e\uff61]/)
      .map(convert)
      .join('.')
  );
}

module.exports = {
  version: '2.1.0',
  ucs2: { decode: codePointsOf, encode: textOf },
  decode,
  encode,
  toASCII: (address) => mapLabels(address, (label) => (isAscii(label) ? label : `xn--${encode(label)}`)),
  toUnicode: (address) =>
    mapLabels(address, (label) => (label.startsWith('xn--') ? decode(label.slice(4).toLowerCase()) : label)),
};
