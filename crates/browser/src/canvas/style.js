// A context's drawing state as the page sees it. Each setter passes on to Rust what painting needs of it.

const { BLACK, Color, TRANSPARENT, toColor } = require('browser/canvas/color');
const { paints } = require('browser/canvas/paint');
const { notImplemented } = require('browser/realm/idl');

const natives = native('canvas');

// In the order of the tables in `context.rs`.
const BLEND_MODES = `source-over source-in source-out source-atop destination-over destination-in destination-out
  destination-atop lighter copy xor multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light
  difference exclusion hue saturation color luminosity`.split(/\s+/);
const CAPS = ['butt', 'round', 'square'];
const JOINS = ['miter', 'round', 'bevel'];

const text = () => require('browser/canvas/text');

const DEFAULT_STYLE = {
  fillStyle: BLACK,
  strokeStyle: BLACK,
  globalAlpha: 1,
  globalCompositeOperation: 'source-over',
  imageSmoothingEnabled: true,
  imageSmoothingQuality: 'low',
  filter: 'none',
  lineWidth: 1,
  lineCap: 'butt',
  lineJoin: 'miter',
  miterLimit: 10,
  lineDash: [],
  lineDashOffset: 0,
  shadowColor: TRANSPARENT,
  shadowBlur: 0,
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  font: { text: '10px sans-serif', families: ['sans-serif'], size: 10, weight: 400, isItalic: false },
  fontKerning: 'auto',
  letterSpacing: '0px',
  wordSpacing: '0px',
  textAlign: 'start',
  textBaseline: 'alphabetic',
  textRendering: 'auto',
  direction: 'ltr',
  /** The installed fonts that those properties come to, once text has been drawn or measured. */
  typeface: null,
};

// Each conversion gives undefined for a value that is to be ignored.

const numberIn = (least, most) => (value) => {
  const number = +value;
  return number >= least && number <= most ? number : undefined;
};
const finite = numberIn(-Number.MAX_VALUE, Number.MAX_VALUE);
const positive = numberIn(Number.MIN_VALUE, Number.MAX_VALUE);
const oneOf = (choices) => (value) => choices[choices.indexOf(`${value}`)];
const color = (value) => toColor(`${value}`) ?? undefined;
const colorOrPaint = (value) => (paints.peek(value) === undefined ? color(value) : value);
const spacing = (value) => text().parseSpacing(`${value}`);

function filter(value) {
  if (/\w\(/.test(`${value}`)) throw notImplemented('CanvasRenderingContext2D.filter');
}

function passPaint({ handle, surface }, isStroke, style) {
  if (style instanceof Color) return natives.setColor(handle, isStroke, style.packed);
  const paint = paints.of(style);
  surface.isTainted ||= paint.isTainted;
  natives.setPaint(handle, isStroke, paint.handle);
}

const passCompositing = ({ handle, style }) =>
  natives.setCompositing(handle, style.globalAlpha, BLEND_MODES.indexOf(style.globalCompositeOperation));
const passSmoothing = ({ handle, style }) =>
  natives.setSmoothing(handle, style.imageSmoothingEnabled ? 1 + (style.imageSmoothingQuality === 'high') : 0);
const passLine = ({ handle, style }) =>
  natives.setLine(
    handle,
    style.lineWidth,
    CAPS.indexOf(style.lineCap),
    JOINS.indexOf(style.lineJoin),
    style.miterLimit,
  );
const passDashes = ({ handle, style }) => natives.setDashes(handle, style.lineDash, style.lineDashOffset);
const passShadow = ({ handle, style }) =>
  natives.setShadow(handle, style.shadowColor.packed, style.shadowBlur, style.shadowOffsetX, style.shadowOffsetY);

function forgetTypeface({ style }) {
  style.typeface = null;
}

/** For each, the conversion and what follows a change. */
const PROPERTIES = {
  fillStyle: [colorOrPaint, (context) => passPaint(context, false, context.style.fillStyle)],
  strokeStyle: [colorOrPaint, (context) => passPaint(context, true, context.style.strokeStyle)],
  globalAlpha: [numberIn(0, 1), passCompositing],
  globalCompositeOperation: [oneOf(BLEND_MODES), passCompositing],
  imageSmoothingEnabled: [Boolean, passSmoothing],
  imageSmoothingQuality: [oneOf(['low', 'medium', 'high']), passSmoothing],
  filter: [filter],
  lineWidth: [positive, passLine],
  lineCap: [oneOf(CAPS), passLine],
  lineJoin: [oneOf(JOINS), passLine],
  miterLimit: [positive, passLine],
  lineDashOffset: [finite, passDashes],
  shadowColor: [color, passShadow],
  shadowBlur: [numberIn(0, Number.MAX_VALUE), passShadow],
  shadowOffsetX: [finite, passShadow],
  shadowOffsetY: [finite, passShadow],
  font: [(value) => text().parseFont(`${value}`), forgetTypeface],
  fontKerning: [oneOf(['auto', 'normal', 'none']), forgetTypeface],
  letterSpacing: [spacing, forgetTypeface],
  wordSpacing: [spacing, forgetTypeface],
  textAlign: [oneOf(['start', 'end', 'left', 'right', 'center'])],
  textBaseline: [oneOf(['top', 'hanging', 'middle', 'alphabetic', 'ideographic', 'bottom'])],
  textRendering: [oneOf(['auto', 'optimizeSpeed', 'optimizeLegibility', 'geometricPrecision'])],
  direction: [(value) => (`${value}` === 'inherit' ? 'ltr' : oneOf(['ltr', 'rtl'])(value))],
};

/** The accessors and methods of the state, for objects that are in `contexts`. */
function styleMembers(contexts) {
  const members = {
    setLineDash(segments) {
      if (Object(segments) !== segments) throw new TypeError('The dashes are not a sequence');
      const [context, lengths] = [contexts.of(this), [...segments].map(Number)];
      if (!lengths.every((length) => length >= 0 && length < Number.POSITIVE_INFINITY)) return;
      context.style.lineDash = lengths.length % 2 === 0 ? lengths : [...lengths, ...lengths];
      passDashes(context);
    },

    getLineDash() {
      return [...contexts.of(this).style.lineDash];
    },
  };
  for (const [name, [convert, pass]] of Object.entries(PROPERTIES)) {
    Object.defineProperty(members, name, {
      configurable: true,
      get() {
        const value = contexts.of(this).style[name];
        return typeof value === 'object' && paints.peek(value) === undefined ? value.text : value;
      },
      set(value) {
        const context = contexts.of(this);
        const converted = convert(value);
        if (converted === undefined || converted === context.style[name]) return;
        context.style[name] = converted;
        pass?.(context);
      },
    });
  }
  return members;
}

module.exports = { DEFAULT_STYLE, styleMembers };
