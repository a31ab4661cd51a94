// The `font` shorthand, and where a line of text goes. Relative sizes are relative to the default font's 10 pixels.

const { areFinite } = require('browser/canvas/numbers');
const { defineValueClass } = require('browser/realm/idl');

const natives = native('canvas');

const LARGEST_SIZE = 10_000;
const PIXELS_PER_UNIT = {
  __proto__: null,
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  q: 96 / 101.6,
  em: 10,
  rem: 16,
  '%': 0.1,
};
const NAMED_SIZES = {
  __proto__: null,
  'xx-small': 9,
  'x-small': 10,
  small: 13,
  medium: 16,
  large: 18,
  'x-large': 24,
  'xx-large': 32,
  'xxx-large': 48,
  smaller: 10 / 1.2,
  larger: 12,
};
const NAMED_WEIGHTS = { __proto__: null, bold: 700, bolder: 700, lighter: 100 };
const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/i;
const IDENTIFIER = /^(?:-?[a-z_\x80-\uffff]|--)[-\w\x80-\uffff]*$/i;
const LENGTH = /^([-+]?(?:\d*\.)?\d+(?:e[-+]?\d+)?)([a-z%]+)$/;
/** The words that may precede the size, each kind at most once. */
const PREFIXES = {
  style: /^(italic|oblique)$/,
  variant: /^small-caps$/,
  weight: /^(bold|bolder|lighter|1000|[1-9]\d{0,2})$/,
  stretch: /^((ultra|extra|semi)-)?(condensed|expanded)$/,
};
/** Where the hanging baseline is taken to be, as a part of the ascent, as in Chromium. */
const HANGING = 0.8;

const [TextMetrics, metricsOf] = defineValueClass(
  'TextMetrics',
  'width actualBoundingBoxLeft actualBoundingBoxRight fontBoundingBoxAscent fontBoundingBoxDescent actualBoundingBoxAscent actualBoundingBoxDescent hangingBaseline alphabeticBaseline ideographicBaseline',
);

/** NaN if it is no length. */
function pixelsOf(length, pixelsPerEm = PIXELS_PER_UNIT.em) {
  const [, number, unit] = LENGTH.exec(length) ?? [];
  return number * (unit === 'em' ? pixelsPerEm : PIXELS_PER_UNIT[unit]);
}

function parseSpacing(text) {
  const length = text.trim().toLowerCase();
  return !length.endsWith('%') && Number.isFinite(pixelsOf(length)) ? length : undefined;
}

/** Each family's name and how it is shown; undefined if the list is malformed. */
function parseFamilies(list) {
  const families = [];
  const item = /\s*(?:"([^"]*)"|'([^']*)'|([^,"']+))\s*(,|$)/y;
  for (let match = item.exec(list); match !== null; match = item.exec(list)) {
    const words = match[3]?.trim().split(/\s+/);
    if (words?.some((word) => !IDENTIFIER.test(word) || /^(inherit|initial|unset|default)$/i.test(word))) break;
    const name = words?.join(' ') ?? match[1] ?? match[2];
    if (GENERIC_FAMILY.test(name) && words) families.push({ name, shown: name.toLowerCase() });
    else families.push({ name, shown: IDENTIFIER.test(name) && !GENERIC_FAMILY.test(name) ? name : `"${name}"` });
    if (match[4] === '') return families;
  }
  return undefined;
}

function readFont(text) {
  const given = {};
  const next = /\s*([^\s/"']+)(\s*\/\s*[\w.%]+)?/y;
  for (let match = next.exec(text); match !== null; match = next.exec(text)) {
    const word = match[1].toLowerCase();
    const kind = Object.keys(PREFIXES).find((name) => PREFIXES[name].test(word));
    if (kind !== undefined && given[kind] === undefined) given[kind] = word;
    else if (word !== 'normal')
      return describeFont(given, NAMED_SIZES[word] ?? pixelsOf(word), text.slice(next.lastIndex));
  }
  return undefined;
}

function describeFont({ style, variant, weight: weightWord = '400' }, givenSize, list) {
  const families = parseFamilies(list);
  if (families === undefined || !(givenSize >= 0)) return undefined;
  const [size, weight] = [Math.min(givenSize, LARGEST_SIZE), NAMED_WEIGHTS[weightWord] ?? +weightWord];
  const prefixes = [style && 'italic', weight === 700 ? 'bold' : weight !== 400 && weight, variant].filter(Boolean);
  return {
    text: [...prefixes, `${+size.toPrecision(6)}px`, families.map(({ shown }) => shown).join(', ')].join(' '),
    families: families.map(({ name }) => name),
    size,
    weight,
    isItalic: style !== undefined,
  };
}

/** Animations set the same few fonts in every frame. */
function remembered(make) {
  const MOST = 256;
  const made = new Map();
  return (key, detail) => {
    if (made.size > MOST) made.clear();
    if (!made.has(key)) made.set(key, make(detail ?? key));
    return made.get(key);
  };
}

const findTypeface = remembered(
  ({ font: { families, size, weight, isItalic }, fontKerning, letterSpacing, wordSpacing }) => {
    const spacings = [pixelsOf(letterSpacing, size), pixelsOf(wordSpacing, size)];
    const [handle, ...extents] = natives.createFont(families, size, weight, isItalic, fontKerning !== 'none', spacings);
    const [ascent, descent, top] = [Math.round(extents[0]), Math.round(extents[1]), Math.round(extents[2] * 64) / 64];
    // How far each baseline is above the alphabetic one.
    const baselines = {
      top,
      hanging: Math.fround(ascent * HANGING),
      middle: top - size / 2,
      alphabetic: 0,
      ideographic: -descent,
      bottom: top - size,
    };
    return { handle, ascent, descent, baselines };
  },
);

function typefaceOf(style) {
  style.typeface ??= findTypeface(
    `${style.fontKerning} ${style.letterSpacing} ${style.wordSpacing} ${style.font.text}`,
    style,
  );
  return style.typeface;
}

/** The part of the text's width that lies left of the given point. */
function alignmentOf({ textAlign, direction }) {
  if (textAlign === 'center') return 0.5;
  return textAlign === 'right' || textAlign === (direction === 'rtl' ? 'start' : 'end') ? 1 : 0;
}

function drawText({ handle, style }, isStroke, text, x, y, maxWidth = Number.MAX_VALUE) {
  if (!areFinite(x, y, maxWidth) || maxWidth <= 0) return;
  const typeface = typefaceOf(style);
  const place = [x, y + typeface.baselines[style.textBaseline], alignmentOf(style), +maxWidth];
  natives.drawText(handle, typeface.handle, text, place, isStroke);
}

function measureText({ style }, text) {
  const { handle, ascent, descent, baselines } = typefaceOf(style);
  const [width, left, top, right, bottom] = natives.measureText(handle, text);
  const [x, y] = [width * alignmentOf(style), baselines[style.textBaseline]];
  return metricsOf({
    width,
    actualBoundingBoxLeft: x - left,
    actualBoundingBoxRight: right - x,
    fontBoundingBoxAscent: ascent - y,
    fontBoundingBoxDescent: descent + y,
    actualBoundingBoxAscent: 0 - top - y,
    actualBoundingBoxDescent: bottom + y,
    hangingBaseline: baselines.hanging - y,
    alphabeticBaseline: 0 - y,
    ideographicBaseline: baselines.ideographic - y,
  });
}

module.exports = { TextMetrics, drawText, measureText, parseFont: remembered(readFont), parseSpacing };
