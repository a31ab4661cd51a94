// IntersectionObserver: https://w3c.github.io/IntersectionObserver/

const { SOURCE, invoke, observerTicket, queueTask } = require('browser/loop');
const { STEP } = require('browser/loop/rendering');
const { checkCallback, defineValueClass, domError } = require('browser/realm/idl');
const { clips, rectOf, watchLayout } = require('browser/style/boxes');
const { parentElementOf } = require('browser/style/cascade');
const { boxOf, viewportOf } = require('browser/style/geometry');
const { DOMRectReadOnly } = require('browser/style/rect');
const { elementOf } = require('browser/tree/records');
const { createSlot, defineInterface } = require('runtime/interface');

const [IntersectionObserverEntry, createEntry] = defineValueClass(
  'IntersectionObserverEntry',
  'time rootBounds boundingClientRect intersectionRect isIntersecting intersectionRatio target',
);

const observers = createSlot('IntersectionObserver');
const active = new Set();

/** Null unless they at least touch. */
function overlap(a, b) {
  if (a === null) return null;
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [width, height] = [Math.min(a.x + a.width, b.x + b.width) - x, Math.min(a.y + a.height, b.y + b.height) - y];
  return width < 0 || height < 0 ? null : { x, y, width, height };
}

function boundsOf({ root, margins }) {
  const { x, y, width, height } =
    root === null ? { x: 0, y: 0, ...viewportOf(require('browser/realm').document) } : rectOf(root);
  const [top, right, bottom, left] = margins.map(
    (margin, side) => Number.parseFloat(margin) * (margin.endsWith('%') ? (side % 2 ? width : height) / 100 : 1),
  );
  return { x: x - left, y: y - top, width: width + left + right, height: height + top + bottom };
}

function measure(observer, element, time) {
  const [rect, bounds] = [rectOf(element), boundsOf(observer)];
  let seen = boxOf(element) === null || observer.root?.contains(element) === false ? null : overlap(rect, bounds);
  for (let at = parentElementOf(element); at !== null && at !== observer.root; at = parentElementOf(at)) {
    if (clips(at) && !['html', 'body'].includes(at.name.html)) seen = overlap(seen, rectOf(at));
  }
  const area = rect.width * rect.height;
  const intersectionRatio = seen === null ? 0 : area === 0 ? 1 : (seen.width * seen.height) / area;
  const passed = seen === null ? 0 : observer.thresholds.filter((threshold) => threshold <= intersectionRatio).length;
  if (observer.targets.get(element) === passed) return;
  observer.targets.set(element, passed);
  const [rootBounds, boundingClientRect, intersectionRect] = [bounds, rect, seen ?? {}].map((each) =>
    DOMRectReadOnly.fromRect(each),
  );
  observer.queue.push(
    createEntry({
      time,
      rootBounds,
      boundingClientRect,
      intersectionRect,
      isIntersecting: passed > 0,
      intersectionRatio,
      target: element.object,
    }),
  );
}

function notify() {
  for (const { callback, object, queue, ticket } of Array.from(active)) {
    if (queue.length > 0) invoke(callback, object, [queue.splice(0), object], ticket);
  }
}

function update(time) {
  for (const observer of active) for (const element of observer.targets.keys()) measure(observer, element, time);
  if (Array.from(active).some(({ queue }) => queue.length > 0)) queueTask(SOURCE.intersectionObserver, notify);
}

class IntersectionObserver {
  constructor(callback, options = undefined) {
    const { root = null, rootMargin = '0px', threshold = 0 } = options ?? {};
    const [top, right = top, bottom = top, left = right] = (`${rootMargin}`.trim() || '0px').split(/\s+/);
    const [margins, thresholds] = [
      [top, right, bottom, left],
      [threshold]
        .flat()
        .map(Number)
        .sort((a, b) => a - b),
    ];
    if (!margins.every((margin) => /^-?[\d.]+(px|%)$/.test(margin)))
      throw domError('SyntaxError', 'rootMargin must be in pixels or percent.');
    if (!thresholds.every((each) => each >= 0 && each <= 1)) throw new RangeError('Thresholds must be from 0 to 1.');
    const rootElement = root === null || root.nodeType === 9 ? null : elementOf(root);
    observers.fill(this, {
      object: this,
      callback: checkCallback(callback),
      ticket: observerTicket(),
      root: rootElement,
      margins,
      thresholds,
      targets: new Map(),
      queue: [],
    });
  }

  get root() {
    return observers.of(this).root?.object ?? null;
  }

  get rootMargin() {
    return observers.of(this).margins.join(' ');
  }

  get thresholds() {
    return observers.of(this).thresholds.slice();
  }

  observe(target) {
    const observer = observers.of(this);
    if (!observer.targets.has(elementOf(target))) observer.targets.set(elementOf(target), -1);
    active.add(observer);
    watchLayout(STEP.intersectionObservers, update);
  }

  unobserve(target) {
    observers.of(this).targets.delete(elementOf(target));
  }

  disconnect() {
    observers.of(this).targets.clear();
    observers.of(this).queue.length = 0;
    active.delete(observers.of(this));
  }

  takeRecords() {
    return observers.of(this).queue.splice(0);
  }
}
defineInterface(IntersectionObserver);

module.exports = { IntersectionObserver, IntersectionObserverEntry };
