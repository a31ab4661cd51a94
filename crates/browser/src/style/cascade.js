// The value of a property for an element, from the browser's defaults, style sheets, its `style` and animations.
// Values stay as they were written. Only the shorthands for a box's four sides are expanded.

const { TYPE } = require('browser/tree/names');
const { selectAll } = require('browser/tree/query');
const { changes, styleVersion } = require('browser/tree/records');

const { split } = native('style');

const DISPLAYS = {
  none: 'area base datalist head link meta noscript script style template title',
  block: `address article aside blockquote body dd details dialog div dl dt fieldset figcaption figure footer form h1 h2 h3
    h4 h5 h6 header hgroup hr html legend main menu nav ol option p pre search section summary ul`,
  'inline-block': 'button input meter progress select textarea',
  'list-item': 'li',
  contents: 'slot',
  table: 'table',
  'table-row-group': 'tbody',
  'table-row': 'tr',
  'table-cell': 'td th',
};
const displayByName = new Map(
  Object.entries(DISPLAYS).flatMap(([display, names]) => names.split(/\s+/).map((name) => [name, display])),
);

const INHERITED = {
  color: 'rgb(0, 0, 0)',
  cursor: 'auto',
  'font-size': '16px',
  'font-weight': '400',
  'pointer-events': 'auto',
  visibility: 'visible',
  'white-space': 'normal',
};
const INITIAL = {
  'background-color': 'rgba(0, 0, 0, 0)',
  'box-sizing': 'content-box',
  height: 'auto',
  opacity: '1',
  overflow: 'visible',
  position: 'static',
  transform: 'none',
  width: 'auto',
};
/** Each level of `@media` reads its contents again. Deeper rules are dropped, as invalid ones are. */
const DEEPEST_GROUP = 32;
const SIDES = ['top', 'right', 'bottom', 'left'];

const MAY_BE_ALIAS = /^(-webkit-|word-wrap|grid-.*gap)/;

function propertyName(written) {
  if (written.startsWith('--')) return written;
  const name = written.toLowerCase();
  return MAY_BE_ALIAS.test(name) ? (require('browser/style/properties').aliases.get(name) ?? name) : name;
}

/** By property, `{ value, isImportant }`. */
function parseDeclarations(text) {
  const declarations = new Map();
  for (const [head, block] of split(text)) {
    const [, name, value, important] = /^\s*([\w-]+)\s*:\s*(.*?)\s*(!\s*important\s*)?$/is.exec(head) ?? [];
    const isOverruled = name !== undefined && !important && declarations.get(propertyName(name))?.isImportant;
    if (value && block === undefined && !isOverruled)
      declarations.set(propertyName(name), { value, isImportant: Boolean(important) });
  }
  return declarations;
}

/** `[selector, declarations]` for each style rule that applies to our screen. */
function parseRules(text, depth = 0) {
  return split(text).flatMap(([prelude, block]) => {
    if (block === undefined) return [];
    const [, name, condition] = /^\s*@(\w+)(.*)/s.exec(prelude) ?? [];
    if (name === undefined) return [[prelude, parseDeclarations(block)]];
    const applies =
      name === 'media'
        ? require('browser/window/viewport').matchesMedia(condition)
        : name === 'layer' || name === 'supports';
    return applies && depth < DEEPEST_GROUP ? parseRules(block, depth + 1) : [];
  });
}

/** Splits at the spaces that are outside parentheses. */
function partsOf(value) {
  if (!value.includes('(')) return value.split(/\s+/);
  const parts = [''];
  let depth = 0;
  for (const character of value) {
    if (character === '(') depth++;
    else if (character === ')') depth--;
    if (depth === 0 && character.trim() === '') parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.filter((part) => part !== '');
}

function* longhands(name, value) {
  yield [name, value];
  if (name === 'border') yield* longhands('border-width', /[\d.]+px/.exec(value)?.[0] ?? '0px');
  if (!['margin', 'padding', 'border-width'].includes(name)) return;
  const [top, right = top, bottom = top, left = right] = partsOf(value);
  for (const [index, side] of [top, right, bottom, left].entries())
    yield [name.replace(/(-width)?$/, `-${SIDES[index]}$1`), side];
}

function rulesOf(root) {
  const cache = root.part('rules', () => ({ version: -1, rules: [] }));
  if (cache.version !== changes.version) {
    const { sheetRules } = require('browser/style/sheets');
    Object.assign(cache, { version: changes.version, rules: selectAll(root, 'style, link').flatMap(sheetRules) });
  }
  return cache.rules;
}

const isInState = (element) => (number, state) => {
  changes.isStateStyled = true;
  return require('browser/tree/states').isInState(element.related(number), state);
};

function cascade(element) {
  const matched = rulesOf(element.root).map(([selector, declarations]) => [
    native('tree').specificity(element.id, selector, isInState(element)) ?? -1,
    declarations,
  ]);
  const blocks = matched
    .filter(([rank]) => rank >= 0)
    .sort(([a], [b]) => a - b)
    .map(([, declarations]) => declarations);
  if (element.has('style')) blocks.push(parseDeclarations(element.attribute('style')));
  const values = new Map(element.name.html === 'body' ? longhands('margin', '8px') : []);
  for (const wantsImportant of [false, true]) {
    for (const [name, { value, isImportant }] of blocks.flatMap((block) => Array.from(block))) {
      if (isImportant === wantsImportant) for (const pair of longhands(name, value)) values.set(...pair);
    }
  }
  return values;
}

/** What was declared for the element itself, or undefined. */
function declaredValue(element, name) {
  const cache = element.part('cascade', () => ({ version: -1, values: null }));
  const version = styleVersion();
  if (cache.version !== version) Object.assign(cache, { version, values: cascade(element) });
  return cache.values.get(name);
}

function defaultDisplay(element) {
  const { html } = element.name;
  const isHidden =
    element.has('hidden') ||
    (html === 'dialog' && !element.has('open')) ||
    (html === 'input' && element.attribute('type') === 'hidden');
  return isHidden ? 'none' : (displayByName.get(html) ?? 'inline');
}

function parentElementOf(element) {
  const parent = element.parent?.host ?? element.parent;
  return parent?.type === TYPE.element ? parent : null;
}

/** `inherited` is the parent's value, if the caller knows it. */
function unanimatedStyleOf(element, name, inherited) {
  for (let at = element; at !== null; at = parentElementOf(at)) {
    const value =
      declaredValue(at, name) ??
      (name === 'white-space' && ['pre', 'textarea'].includes(at.name.html) ? 'pre' : undefined);
    if (value !== undefined && value !== 'inherit') return value;
    if (value === undefined && !Object.hasOwn(INHERITED, name) && !name.startsWith('--')) break;
    if (inherited !== undefined) return inherited;
  }
  if (name === 'display') return defaultDisplay(element);
  if (/^(margin|padding|border)-(top|right|bottom|left)(-width)?$/.test(name)) return '0px';
  return Object.hasOwn(INHERITED, name) ? INHERITED[name] : Object.hasOwn(INITIAL, name) ? INITIAL[name] : '';
}

function styleOf(element, name, inherited) {
  let value = unanimatedStyleOf(element, name, inherited);
  for (const effect of element.parts?.effects ?? []) value = effect.apply(name, value);
  return value;
}

function isRendered(element) {
  for (let at = element; at !== null; at = parentElementOf(at)) {
    const isFolded = at.parent?.name.html === 'details' && !at.parent.has('open') && at.name.html !== 'summary';
    if (isFolded || styleOf(at, 'display') === 'none') return false;
  }
  return element.isLive;
}

module.exports = { isRendered, parentElementOf, parseDeclarations, parseRules, propertyName, styleOf };
