// An element's measures and its scrolling: https://drafts.csswg.org/cssom-view/

const { fire } = require('browser/events/target');
const { STEP, atStep, everyFrame, requestStep } = require('browser/loop/rendering');
const { isRendered, parentElementOf, styleOf } = require('browser/style/cascade');
const { boxOf, offsetParentOf, viewportOf } = require('browser/style/geometry');
const { DOMRect } = require('browser/style/rect');
const { changes, objectOf } = require('browser/tree/records');

const NO_BOX = { x: 0, y: 0, width: 0, height: 0, filled: 0, border: [0, 0, 0, 0], padding: [0, 0, 0, 0] };
const UNSCROLLED = { left: 0, top: 0 };

const box = (element) => boxOf(element) ?? NO_BOX;
const isRoot = (element) => element === element.document.documentElement;
const clips = (element) =>
  ['overflow', 'overflow-x', 'overflow-y'].some((name) => /auto|hidden|scroll/.test(styleOf(element, name)));
const scrollOf = (element) => element.parts?.scroll ?? UNSCROLLED;

/** The border box as the viewport has it. */
function rectOf(element) {
  let { x, y, width, height } = box(element);
  for (
    let at = element;
    at !== null && boxOf(element) !== null && styleOf(at, 'position') !== 'fixed';
    at = parentElementOf(at)
  ) {
    if (at === element && !isRoot(at)) continue;
    x -= scrollOf(at).left;
    y -= scrollOf(at).top;
  }
  return { x, y, width, height };
}

const offset = (element, axis) =>
  boxOf(element) === null ? 0 : box(element)[axis] - (offsetParentOf(element) ? box(offsetParentOf(element))[axis] : 0);
const widest = (element) =>
  element
    .children(true)
    .reduce((right, child) => Math.max(right, box(child).x + box(child).width, isRoot(element) ? widest(child) : 0), 0);

const measures = {
  clientTop: (element) => box(element).border[0],
  clientLeft: (element) => box(element).border[3],
  clientWidth: (element) =>
    isRoot(element)
      ? viewportOf(element.document).width
      : Math.round(box(element).width - box(element).border[1] - box(element).border[3]),
  clientHeight: (element) =>
    isRoot(element)
      ? viewportOf(element.document).height
      : Math.round(box(element).height - box(element).border[0] - box(element).border[2]),
  scrollWidth: (element) => Math.max(measures.clientWidth(element), Math.round(widest(element) - box(element).x)),
  scrollHeight: (element) =>
    Math.max(
      measures.clientHeight(element),
      Math.round(box(element).filled + box(element).padding[0] + box(element).padding[2]),
    ),
  scrollTop: (element) => scrollOf(element).top,
  scrollLeft: (element) => scrollOf(element).left,
  offsetParent: (element) =>
    objectOf(
      boxOf(element) === null || element === element.document.body
        ? null
        : (offsetParentOf(element) ?? element.document.body),
    ),
  offsetTop: (element) => Math.round(offset(element, 'y')),
  offsetLeft: (element) => Math.round(offset(element, 'x')),
  offsetWidth: (element) => Math.round(box(element).width),
  offsetHeight: (element) => Math.round(box(element).height),
};

const optionsFrom = (first, second) =>
  typeof first === 'object' || first === undefined ? (first ?? {}) : { left: first, top: second };

function scrollTo(element, first, second) {
  if (!isRoot(element) && !clips(element)) return;
  const announce = () =>
    fire((isRoot(element) ? element.document : element).object, 'scroll', { bubbles: isRoot(element) });
  const scroll = element.part('scroll', () => ({ ...UNSCROLLED, announce }));
  const wanted = optionsFrom(first, second);
  const clamp = (side, axis) =>
    Math.min(
      Math.max(+(wanted[side] ?? scroll[side]) || 0, 0),
      measures[`scroll${axis}`](element) - measures[`client${axis}`](element),
    );
  const [left, top] = [clamp('left', 'Width'), clamp('top', 'Height')];
  if (left !== scroll.left || top !== scroll.top) atStep(STEP.scroll, scroll.announce);
  Object.assign(scroll, { left, top });
}

const methods = {
  getBoundingClientRect: (element) => DOMRect.fromRect(rectOf(element)),
  getClientRects: (element) => (boxOf(element) === null ? [] : [DOMRect.fromRect(rectOf(element))]),
  checkVisibility: isRendered,
  scroll: scrollTo,
  scrollTo,
  scrollBy(element, first, second) {
    const { left = 0, top = 0 } = optionsFrom(first, second);
    scrollTo(element, scrollOf(element).left + +left, scrollOf(element).top + +top);
  },
  scrollIntoView(element) {
    for (let at = parentElementOf(element); at !== null; at = parentElementOf(at)) {
      methods.scrollBy(at, 0, rectOf(element).y - (isRoot(at) ? 0 : rectOf(at).y + box(at).border[0]));
    }
  },
};

/** From now on, runs `check` in that step of every frame, and has every change to the tree ask for a frame. */
function watchLayout(step, check) {
  everyFrame[step].add(check);
  changes.onChange = () => requestStep(STEP.resizeObservers);
  requestStep(step);
}

module.exports = { clips, measures, methods, rectOf, watchLayout };
