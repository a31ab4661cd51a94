// KeyframeEffect: the timing of an animation, and the values that it gives. https://drafts.csswg.org/web-animations-1/
// The numbers in a value are interpolated if the rest of it is the same in both keyframes; otherwise it flips halfway.

const { checkChoice } = require('browser/realm/idl');
const { elementOf, objectOf } = require('browser/tree/records');
const { createSlot, defineInterface } = require('runtime/interface');

const DEFAULTS = {
  delay: 0,
  direction: 'normal',
  duration: 'auto',
  easing: 'linear',
  endDelay: 0,
  fill: 'auto',
  iterationStart: 0,
  iterations: 1,
};
const CURVES = {
  __proto__: null,
  ease: '.25,.1,.25,1',
  'ease-in': '.42,0,1,1',
  'ease-out': '0,0,.58,1',
  'ease-in-out': '.42,0,.58,1',
};
const NUMBER = /-?\d*\.?\d+/g;

const effects = createSlot('KeyframeEffect');

function bezier([x1, y1, x2, y2]) {
  const at = (t, a, b) => 3 * (1 - t) ** 2 * t * a + 3 * (1 - t) * t ** 2 * b + t ** 3;
  return (x) => {
    let t = 0.5;
    for (let step = 0.25; step > 1e-9; step /= 2) t += at(t, x1, x2) < x ? step : -step;
    return x === 0 || x === 1 ? x : at(t, y1, y2);
  };
}

function easingFrom(text) {
  const points = CURVES[text] ?? /^cubic-bezier\((.*)\)$/.exec(text)?.[1];
  const [, count = 1, side] = /^(?:steps\((\d+)(?:,\s*(?:jump-)?(start|end))?\))$/.exec(
    text.replace(/^step-(\w+)$/, 'steps(1, $1)'),
  ) ?? [undefined, 0];
  if (points !== undefined) return bezier(points.split(',').map(Number));
  if (count > 0) return (x) => Math.min(Math.floor(x * count) + Number(side === 'start'), count) / count;
  if (text !== 'linear') throw new TypeError(`'${text}' is not a valid easing`);
  return (x) => x;
}

/** By property, `[offset, value]` in order. */
function tracksFrom(keyframes) {
  const tracks = new Map();
  const add = (key, offset, value) => {
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (!['offset', 'easing', 'composite'].includes(key))
      tracks.set(name, [...(tracks.get(name) ?? []), [offset, `${value}`]]);
  };
  const spread = (index, { length }) => (length === 1 ? 1 : index / (length - 1));
  if (keyframes?.[Symbol.iterator]) {
    Array.from(keyframes).forEach((frame, index, all) => {
      for (const [key, value] of Object.entries(frame)) add(key, frame.offset ?? spread(index, all), value);
    });
  } else {
    for (const [key, values] of Object.entries(keyframes ?? {})) {
      for (const [index, value] of [values].flat().entries())
        add(key, keyframes.offset?.[index] ?? spread(index, [values].flat()), value);
    }
  }
  return tracks;
}

function interpolate(from, to, fraction) {
  if (from.replace(NUMBER, '') !== to.replace(NUMBER, '') || from.startsWith('#')) return fraction < 0.5 ? from : to;
  const ends = to.match(NUMBER);
  return from.replace(NUMBER, (start) => Number((+start + (ends.shift() - start) * fraction).toPrecision(6)));
}

class Effect {
  timing = DEFAULTS;
  /** The state of the animation that plays it. */
  player = null;

  constructor(target, keyframes) {
    this.target = target;
    this.tracks = tracksFrom(keyframes);
  }

  setTiming(options) {
    const timing = { ...this.timing };
    for (const key of Object.keys(DEFAULTS)) timing[key] = options[key] ?? timing[key];
    if (
      !(timing.duration === 'auto' || timing.duration >= 0) ||
      !(timing.iterations >= 0) ||
      !Number.isFinite(timing.delay + timing.endDelay)
    ) {
      throw new TypeError('The duration and the iterations must not be negative, and the delays must be finite');
    }
    checkChoice(timing.fill, ['auto', 'none', 'forwards', 'backwards', 'both']);
    checkChoice(timing.direction, ['normal', 'reverse', 'alternate', 'alternate-reverse']);
    this.ease = easingFrom(`${timing.easing}`);
    this.timing = timing;
    this.duration = +timing.duration || 0;
    this.activeDuration = this.duration * timing.iterations || 0;
    this.endTime = Math.max(timing.delay + this.activeDuration + timing.endDelay, 0);
  }

  /** https://drafts.csswg.org/web-animations-1/#core-animation-effect-calculations */
  get position() {
    const { delay, direction, fill, iterations, iterationStart } = this.timing;
    const time = this.player?.currentTime ?? null;
    const isBackward = this.player?.rate < 0;
    const isBefore = time < delay || (isBackward && time === delay);
    const isAfter =
      !isBefore && (time > delay + this.activeDuration || (!isBackward && time === delay + this.activeDuration));
    const isFilled = fill === 'both' || fill === (isBefore ? 'backwards' : 'forwards');
    if (time === null || ((isBefore || isAfter) && !isFilled)) return { progress: null, currentIteration: null };
    const overall = iterationStart + (isBefore ? 0 : isAfter ? iterations : (time - delay) / this.duration);
    const currentIteration = overall % 1 === 0 && isAfter && iterations > 0 ? overall - 1 : Math.floor(overall);
    const isReversed =
      direction.endsWith('reverse') !== (direction.startsWith('alternate') && currentIteration % 2 === 1);
    const simple = overall - currentIteration;
    return { progress: this.ease(isReversed ? 1 - simple : simple), currentIteration };
  }

  apply(name, underlying) {
    const { progress } = this.position;
    if (progress === null || !this.tracks.has(name)) return underlying;
    const track = this.tracks.get(name);
    const frames = [
      ...(track[0][0] > 0 ? [[0, underlying]] : []),
      ...track,
      ...(track.at(-1)[0] < 1 ? [[1, underlying]] : []),
    ];
    const index = Math.min(
      Math.max(
        frames.findLastIndex(([offset]) => offset <= progress),
        0,
      ),
      frames.length - 2,
    );
    const [[start, from], [end, to]] = frames.slice(index);
    return interpolate(from, to, (progress - start) / (end - start) || 0);
  }
}

class KeyframeEffect {
  constructor(target, keyframes, options = undefined) {
    const effect = new Effect(target === null ? null : elementOf(target), keyframes);
    effect.setTiming(typeof options === 'object' ? (options ?? {}) : { duration: options });
    effects.fill(this, effect);
  }

  get target() {
    return objectOf(effects.of(this).target);
  }

  getTiming() {
    return { ...effects.of(this).timing };
  }

  getComputedTiming() {
    const { timing, duration, activeDuration, endTime, player, position } = effects.of(this);
    const fill = timing.fill === 'auto' ? 'none' : timing.fill;
    return { ...timing, fill, duration, activeDuration, endTime, localTime: player?.currentTime ?? null, ...position };
  }

  updateTiming(options = {}) {
    effects.of(this).setTiming(options);
    effects.of(this).player?.update(false);
  }
}
defineInterface(KeyframeEffect);

module.exports = { KeyframeEffect, effects };
