// Where elements are. Everything that measures asks `boxOf`, so a layout engine would replace only this file.
//
// There is no CSS layout: every box is a block, stacked below its siblings. Sizes, margins, padding, borders and offsets
// count if they are given in pixels. Text takes no room.

const { isRendered, parentElementOf, styleOf } = require('browser/style/cascade');
const { styleVersion } = require('browser/tree/records');

const SCREEN = { width: 1280, height: 720 };
/** The size that an element has if its attributes give none. */
const REPLACED = { __proto__: null, canvas: [300, 150], iframe: [300, 150], video: [300, 150], img: [0, 0] };

function pixels(element, name) {
  const value = styleOf(element, name);
  return /^-?[\d.]+(px)?$/.test(value) ? Number.parseFloat(value) : undefined;
}

const edges = (element, pattern) =>
  ['top', 'right', 'bottom', 'left'].map((side) => pixels(element, pattern.replace('*', side)) ?? 0);
const isOutOfFlow = (element) => ['absolute', 'fixed'].includes(styleOf(element, 'position'));

function contentSize(element, axis, frame) {
  const given = pixels(element, axis);
  if (given !== undefined) return Math.max(given - (styleOf(element, 'box-sizing') === 'border-box' ? frame : 0), 0);
  const natural = element.name.html === 'img' ? element.state.current?.[axis] : undefined;
  const fallback = natural ?? REPLACED[element.name.html]?.[axis === 'width' ? 0 : 1];
  return fallback === undefined ? undefined : require('browser/html/define').integerOf(element, axis, fallback, 0);
}

/** Lays out `element` with its margin box at (`x`, `y`), and gives the height that it takes up. */
function place(element, x, y, available, boxes) {
  const display = styleOf(element, 'display');
  if (display === 'none') return 0;
  const [margin, border, padding] = ['margin-*', 'border-*-width', 'padding-*'].map((pattern) =>
    edges(element, pattern),
  );
  const [top, right, bottom, left] = border.map((width, side) => width + padding[side]);
  const isPositioned = styleOf(element, 'position') !== 'static';
  const [shiftX, shiftY] = ['left', 'top'].map((side) => (isPositioned ? pixels(element, side) : undefined));
  const origin = isOutOfFlow(element) ? (boxes.get(offsetParentOf(element)) ?? { x: 0, y: 0 }) : { x, y };
  const box = {
    border,
    padding,
    x: (shiftX === undefined ? x : origin.x + shiftX) + margin[3],
    y: (shiftY === undefined ? y : origin.y + shiftY) + margin[0],
  };
  const stretched =
    display.startsWith('inline') || isOutOfFlow(element) ? 0 : available - margin[1] - margin[3] - left - right;
  box.contentWidth = contentSize(element, 'width', left + right) ?? Math.max(stretched, 0);
  box.filled = 0;
  boxes.set(element, box);
  for (const child of [...(element.shadow?.children(true) ?? []), ...element.children(true)]) {
    box.filled += place(child, box.x + left, box.y + top + box.filled, box.contentWidth, boxes);
  }
  box.contentHeight = contentSize(element, 'height', top + bottom) ?? box.filled;
  box.width = box.contentWidth + left + right;
  box.height = box.contentHeight + top + bottom;
  return isOutOfFlow(element) ? 0 : box.height + margin[0] + margin[2];
}

/** The nearest positioned ancestor, or null. */
function offsetParentOf(element) {
  let parent = parentElementOf(element);
  while (parent !== null && styleOf(parent, 'position') === 'static') parent = parentElementOf(parent);
  return parent;
}

/**
 * The border box in the document before any scrolling, `{ x, y, width, height }`, with `contentWidth`, `contentHeight`,
 * `border`, `padding` and the height that its children have `filled`. Null if the element is not rendered.
 */
function boxOf(element) {
  if (!isRendered(element)) return null;
  const layout = element.document.part('layout', () => ({ version: -1, boxes: null }));
  if (layout.version !== styleVersion()) {
    const boxes = new Map();
    place(element.document.documentElement, 0, 0, viewportOf(element.document).width, boxes);
    Object.assign(layout, { version: styleVersion(), boxes });
  }
  return layout.boxes.get(element) ?? null;
}

/** The screen, or the inside of the frame that shows the document. */
function viewportOf({ realm }) {
  if (realm.frame === null) return SCREEN;
  const { contentWidth = 0, contentHeight = 0 } = boxOf(realm.frame.element) ?? {};
  return { width: contentWidth, height: contentHeight };
}

module.exports = { SCREEN, boxOf, offsetParentOf, viewportOf };
