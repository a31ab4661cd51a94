// The window's size and scrolling, and media queries about a light screen with a mouse.

const { EventTarget, defineEventHandler, fire } = require('browser/events/target');
const realm = require('browser/realm');
const { SCREEN, viewportOf } = require('browser/style/geometry');
const { defineInterface } = require('runtime/interface');

const { width, height } = SCREEN;
const size = () => viewportOf(realm.document);
const FEATURES = {
  __proto__: null,
  hover: 'hover',
  pointer: 'fine',
  'prefers-color-scheme': 'light',
  'prefers-reduced-motion': 'no-preference',
};

function holds(condition) {
  const [, bound, name, operator, text] =
    /^\(\s*(min-|max-)?([\w-]+)\s*(?:([:<>]=?)\s*(.*?))?\s*\)$/.exec(condition) ?? [];
  if (name === undefined) return condition === 'screen' || condition === 'all';
  const viewport = size();
  const actual = { ...viewport, orientation: viewport.width > viewport.height ? 'landscape' : 'portrait', ...FEATURES }[
    name
  ];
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

/** In a frame, which can change its size: for each list, whether it matched when it last said so. */
const reported = new Map();

class MediaQueryList extends EventTarget {
  #media;

  constructor(media) {
    super();
    this.#media = media;
    if (realm.frame !== null) reported.set(this, this.matches);
  }

  get media() {
    return this.#media;
  }

  get matches() {
    return matchesMedia(this.#media);
  }

  addListener(listener) {
    this.addEventListener('change', listener);
  }

  removeListener(listener) {
    this.removeEventListener('change', listener);
  }
}
defineEventHandler(MediaQueryList.prototype, 'change');
defineInterface(MediaQueryList);

function reportMediaChanges() {
  for (const [list, matched] of reported) {
    const { matches, media } = list;
    reported.set(list, matches);
    if (matches !== matched) fire(list, 'change', { matches, media }, 'MediaQueryListEvent');
  }
}

const root = () => realm.document.documentElement.object;
const [scrollX, scrollY] = [() => root().scrollLeft, () => root().scrollTop];
const scrollTo = (...args) => root().scrollTo(...args);

module.exports = {
  devicePixelRatio: 1,
  matchMedia: (query) => new MediaQueryList(`${query}`),
  matchesMedia,
  reportMediaChanges,
  measures: {
    innerWidth: () => size().width,
    innerHeight: () => size().height,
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
