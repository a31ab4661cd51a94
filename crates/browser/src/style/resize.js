// ResizeObserver: https://drafts.csswg.org/resize-observer/

const { invoke, observerTicket } = require('browser/loop');
const { STEP, requestStep } = require('browser/loop/rendering');
const { checkCallback, defineValueClass } = require('browser/realm/idl');
const { watchLayout } = require('browser/style/boxes');
const { boxOf } = require('browser/style/geometry');
const { DOMRectReadOnly } = require('browser/style/rect');
const { elementOf } = require('browser/tree/records');
const { createSlot, defineInterface } = require('runtime/interface');

const [ResizeObserverEntry, createEntry] = defineValueClass(
  'ResizeObserverEntry',
  'target contentRect contentBoxSize borderBoxSize',
);

const observers = createSlot('ResizeObserver');
/** Those that observe something. */
const active = new Set();
let made = 0;

function depthOf(element) {
  let depth = 0;
  for (let node = element; node !== null; node = node.parentOrHost) depth++;
  return depth;
}

function sizeOf(element, isBorder) {
  const { width = 0, height = 0, contentWidth = 0, contentHeight = 0 } = boxOf(element) ?? {};
  return isBorder ? { inlineSize: width, blockSize: height } : { inlineSize: contentWidth, blockSize: contentHeight };
}

const keyOf = (element, { isBorder }) => Object.values(sizeOf(element, isBorder)).join();

function entryFor([element, observation]) {
  const [content, padding] = [sizeOf(element, false), boxOf(element)?.padding ?? [0, 0, 0, 0]];
  observation.last = keyOf(element, observation);
  const contentRect = new DOMRectReadOnly(padding[3], padding[0], content.inlineSize, content.blockSize);
  return createEntry({
    target: element.object,
    contentRect,
    contentBoxSize: [content],
    borderBoxSize: [sizeOf(element, true)],
  });
}

const changesOf = ({ targets }) =>
  Array.from(targets).filter(([element, observation]) => observation.last !== keyOf(element, observation));

/** Each round looks only deeper than the last, so that callbacks which resize cannot go on for ever. */
function deliver() {
  for (let floor = 0; floor < Number.POSITIVE_INFINITY;) {
    const ordered = Array.from(active).sort((a, b) => a.order - b.order);
    const round = ordered.map((observer) => [
      observer,
      changesOf(observer).filter(([element]) => depthOf(element) > floor),
    ]);
    floor = round
      .flatMap(([, changed]) => changed)
      .reduce((least, [element]) => Math.min(least, depthOf(element)), Number.POSITIVE_INFINITY);
    for (const [{ callback, object, ticket, targets }, changed] of round) {
      const entries = changed.filter(([element]) => targets.has(element)).map(entryFor);
      if (entries.length > 0) invoke(callback, object, [entries, object], ticket);
    }
  }
  if (!Array.from(active).some((observer) => changesOf(observer).length > 0)) return;
  require('browser/realm/errors').report('ResizeObserver loop completed with undelivered notifications.', [], null);
  requestStep(STEP.resizeObservers);
}

class ResizeObserver {
  constructor(callback) {
    observers.fill(this, {
      object: this,
      callback: checkCallback(callback),
      ticket: observerTicket(),
      order: ++made,
      targets: new Map(),
    });
  }

  observe(target, options = undefined) {
    const [observer, element, isBorder] = [observers.of(this), elementOf(target), options?.box === 'border-box'];
    if (observer.targets.get(element)?.isBorder === isBorder) return;
    observer.targets.set(element, { isBorder, last: null });
    active.add(observer);
    watchLayout(STEP.resizeObservers, deliver);
  }

  unobserve(target) {
    observers.of(this).targets.delete(elementOf(target));
  }

  disconnect() {
    observers.of(this).targets.clear();
    active.delete(observers.of(this));
  }
}
defineInterface(ResizeObserver);

module.exports = { ResizeObserver, ResizeObserverEntry };
