// CSS colours as a canvas takes and shows them.

const { parseColor } = native('canvas');

/** Animations set the same few colours again and again. */
const parsed = new Map();
const MOST_REMEMBERED = 4096;

/** Alpha has as few digits as give the same byte back. */
function serialize(packed) {
  const alpha = packed & 0xff;
  if (alpha === 0xff) return `#${(packed >>> 8).toString(16).padStart(6, '0')}`;
  const short = Math.round(alpha / 2.55) / 100;
  const shown = Math.round(short * 255) === alpha ? short : Math.round(alpha / 0.255) / 1000;
  return `rgba(${packed >>> 24}, ${(packed >>> 16) & 0xff}, ${(packed >>> 8) & 0xff}, ${shown})`;
}

class Color {
  #text;

  /** `packed` has red in its highest byte and alpha in its lowest. */
  constructor(packed, text = undefined) {
    this.packed = packed;
    this.#text = text;
  }

  get text() {
    return this.#text ?? serialize(this.packed);
  }
}

const BLACK = new Color(0xff);
const TRANSPARENT = new Color(0);

/** Null if `text` is no colour. */
function toColor(text) {
  let color = parsed.get(text);
  if (color !== undefined) return color;
  const parts = parseColor(text);
  // No colour is inherited, as there is no cascade.
  if (parts === undefined) color = text.trim().toLowerCase() === 'currentcolor' ? BLACK : null;
  else color = new Color(parts[0], parts[1]);
  if (parsed.size === MOST_REMEMBERED) parsed.clear();
  parsed.set(text, color);
  return color;
}

module.exports = { BLACK, Color, TRANSPARENT, toColor };
