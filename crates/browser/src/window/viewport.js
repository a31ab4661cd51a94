// The window's size and scrolling, and media queries about a light screen with a mouse.

const { EventTarget, defineEventHandler } = require('browser/events/target');
const realm = require('browser/realm');
const { VIEWPORT } = require('browser/style/geometry');
const { defineInterface } = require('runtime/interface');

const { width, height } = VIEWPORT;
const FEATURES = {
  __proto__: null,
  width,
  height,
  orientation: 'landscape',
  hover: 'hover',
  pointer: 'fine',
  'prefers-color-scheme': 'light',
  'prefers-reduced-motion': 'no-preference',
};

function holds(condition) {
  const [, bound, name, operator, text] =
    /^\(\s*(min-|max-)?([\w-]+)\s*(?:([:<>]=?)\s*(.*?))?\s*\)$/.exec(condition) ?? [];
  if (name === undefined) return condition === 'screen' || condition === 'all';
  const actual = FEATURES[name];
  if (typeof actual !== 'number')
    return text === undefined ? actual !== undefined && actual !== 'no-preference' : actual === text;
  const difference = actual - Number.parseFloat(text) * (/em$/.test(text) ? 16 : 1);
  const comparisons = {
    'min-': difference >= 0,
    '>=': difference >= 0,
    'max-': difference <= 0,
    '<=': difference <= 0,
    '>': difference > 0,
    '<': difference < 0,
    ':': difference === 0,
  };
  return comparisons[bound ?? operator] ?? true;
}

function matchesMedia(list) {
  return list
    .toLowerCase()
    .split(',')
    .some((query) => {
      const [, prefix, rest] = /^\s*(not |only )?(.*?)\s*$/s.exec(query);
      return (rest === '' || rest.split(/\s+and\s+/).every(holds)) !== (prefix === 'not ');
    });
}

/** The screen never changes, so neither does one of these. */
class MediaQueryList extends EventTarget {
  addListener(listener) {
    this.addEventListener('change', listener);
  }

  removeListener(listener) {
    this.removeEventListener('change', listener);
  }
}
defineEventHandler(MediaQueryList.prototype, 'change');
defineInterface(MediaQueryList);

const root = () => realm.document.documentElement.object;
const [scrollX, scrollY] = [() => root().scrollLeft, () => root().scrollTop];
const scrollTo = (...args) => root().scrollTo(...args);

module.exports = {
  devicePixelRatio: 1,
  matchMedia: (query) => Object.assign(new MediaQueryList(), { media: `${query}`, matches: matchesMedia(`${query}`) }),
  matchesMedia,
  measures: {
    innerWidth: () => width,
    innerHeight: () => height,
    outerWidth: () => width,
    outerHeight: () => height,
    scrollX,
    scrollY,
    pageXOffset: scrollX,
    pageYOffset: scrollY,
  },
  screen: { width, height, availWidth: width, availHeight: height, colorDepth: 24, pixelDepth: 24 },
  scroll: scrollTo,
  scrollBy: (...args) => root().scrollBy(...args),
  scrollTo,
};
