// The globals that only windows have.

const { defineEventHandler } = require('browser/events/target');
const { GLOBAL, WINDOW } = require('browser/events/types');
const { modulesByClass } = require('browser/html/names');
const realm = require('browser/realm');
const { define, fromModule, missing } = require('browser/realm/globals');
const { defineAccessor, defineMissing } = require('browser/realm/idl');

const { defineLazily } = native('builtins');
const { global } = realm;

/** A page may take the name of such a property for a variable of its own. */
function defineReplaceable(name, get) {
  defineAccessor(global, name, get, (value) => define(name, value));
}

function defineFixed(name, get, set = undefined) {
  Object.defineProperty(global, name, { get, set, enumerable: true });
}

const history = () => require('browser/window/history');
let name = realm.frame?.element.attribute('name') ?? '';

Object.defineProperty(global, 'window', { value: global, enumerable: true });
defineFixed('document', () => realm.document.object);
defineFixed('top', () => (realm.isActive ? realm.first.global : null));
defineFixed(
  'location',
  () => history().location,
  (url) => history().location.assign(url),
);
define('frames', global);
define('opener', null);
defineReplaceable('parent', () => (realm.isActive ? (realm.parent ?? realm).global : null));
defineReplaceable('length', () => require('browser/window/window').frames().length);
defineReplaceable('event', () => require('browser/tree/dispatch').current.event);
defineAccessor(global, 'closed', () => !realm.isActive);
defineAccessor(global, 'frameElement', () => (realm.isActive ? (realm.frame?.element.object ?? null) : null));
defineAccessor(
  global,
  'name',
  () => name,
  (value) => {
    name = `${value}`;
  },
);
defineLazily(global, 'innerWidth innerHeight outerWidth outerHeight scrollX scrollY pageXOffset pageYOffset', (key) =>
  defineReplaceable(key, require('browser/window/viewport').measures[key]),
);
defineLazily(global, `${GLOBAL} ${WINDOW}`.replace(/\w+/g, 'on$&'), (key) =>
  defineEventHandler(global, key.slice('on'.length)),
);
defineLazily(global, Array.from(modulesByClass.keys()).join(' '), (key) =>
  define(key, require(modulesByClass.get(key))[key]),
);
defineMissing(global, '', 'open print');

fromModule('browser/dom/attr', 'Attr NamedNodeMap');
fromModule('browser/dom/document', 'Document HTMLDocument');
fromModule('browser/dom/element', 'Element');
fromModule('browser/dom/factories', 'DOMImplementation DOMParser');
fromModule('browser/dom/leaves', 'CharacterData Comment DocumentFragment DocumentType ProcessingInstruction Text');
fromModule('browser/dom/lists', 'HTMLCollection NodeList');
fromModule('browser/dom/node', 'Node');
fromModule('browser/dom/observer', 'MutationObserver MutationRecord');
fromModule('browser/dom/range', 'Range');
fromModule('browser/dom/selection', 'Selection getSelection');
fromModule('browser/dom/shadow', 'ShadowRoot');
fromModule('browser/dom/tokens', 'DOMStringMap DOMTokenList');
fromModule('browser/dom/traversal', 'NodeFilter NodeIterator TreeWalker');
fromModule(
  'browser/events/classes',
  `AnimationEvent AnimationPlaybackEvent CompositionEvent FocusEvent FormDataEvent HashChangeEvent InputEvent
  KeyboardEvent MediaQueryListEvent MouseEvent PageTransitionEvent PointerEvent PopStateEvent StorageEvent SubmitEvent ToggleEvent
  TransitionEvent UIEvent WheelEvent`,
);
fromModule('browser/forms/control', 'ValidityState');
fromModule('browser/forms/form', 'HTMLFormControlsCollection RadioNodeList');
fromModule('browser/forms/select', 'HTMLOptionsCollection Option');
fromModule('browser/html/custom', 'CustomElementRegistry customElements');
fromModule('browser/html/element', 'HTMLElement HTMLUnknownElement SVGElement SVGSVGElement');
fromModule('browser/realm/timers', 'IdleDeadline requestIdleCallback cancelIdleCallback');
fromModule('browser/style/animation', 'Animation DocumentTimeline');
fromModule('browser/style/declaration', 'CSS CSSStyleDeclaration getComputedStyle');
fromModule('browser/style/effect', 'KeyframeEffect');
fromModule('browser/style/intersection', 'IntersectionObserver IntersectionObserverEntry');
fromModule('browser/style/resize', 'ResizeObserver ResizeObserverEntry');
fromModule('browser/window/history', 'History Location history');
fromModule('browser/window/messages', 'postMessage alert confirm prompt');
fromModule('browser/window/storage', 'Storage localStorage sessionStorage');
fromModule('browser/window/viewport', 'devicePixelRatio matchMedia screen scroll scrollBy scrollTo');
fromModule('browser/window/window', 'Window');
fromModule('browser/canvas/context', 'CanvasRenderingContext2D');
fromModule('browser/canvas/image', 'Image');
fromModule('browser/geolocation', 'Geolocation GeolocationCoordinates GeolocationPosition GeolocationPositionError');
fromModule('browser/media/element', 'Audio HTMLMediaElement MediaError TimeRanges');
missing('AudioContext FontFace MediaSource SharedWorker XMLSerializer');
