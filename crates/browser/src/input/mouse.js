// The mouse: the events of moving to an element, pressing and releasing, in Chromium's order.

const { fire } = require('browser/events/target');
const { focusNearest } = require('browser/input/focus');
const { closest } = require('browser/tree/query');
const { noteStateChange, objectOf } = require('browser/tree/records');
const { isDisabled } = require('browser/tree/states');

const position = { clientX: 0, clientY: 0, screenX: 0, screenY: 0 };
/** The element and its ancestors, as they were when the mouse came over it or was pressed on it. */
let hoveredPath = [];
let pressedPath = [];
let hidesMouseEvents = false;

function pathOf(element) {
  const path = [];
  for (let node = element; node !== null; node = node.parentOrHost) if (node.host === null) path.push(node);
  return path;
}

function send(target, type, details) {
  const isPointer = type.startsWith('pointer') || type === 'click';
  const bubbles = !/enter|leave/.test(type);
  const control = target.name.html === '' ? null : closest(target, 'button, input, select, textarea');
  if (/^(mousedown|mouseup|click)$/.test(type) && control !== null && isDisabled(control)) return true;
  const pointer = {
    pointerId: 1,
    pointerType: 'mouse',
    isPrimary: type !== 'click',
    pressure: details.buttons ? 0.5 : 0,
  };
  const init = {
    ...position,
    ...pointer,
    bubbles,
    cancelable: bubbles,
    composed: bubbles,
    view: target.document.realm.global,
    ...details,
  };
  return fire(target.object, type, init, isPointer ? 'PointerEvent' : 'MouseEvent');
}

function moveTo(element) {
  const { x, y, width, height } = require('browser/style/boxes').methods.getBoundingClientRect(element);
  const [left, top] = [Math.floor(x + width / 2), Math.floor(y + height / 2)];
  const [former, path] = [hoveredPath.filter((node) => node.isConnected), pathOf(element)];
  Object.assign(position, { clientX: left, clientY: top, screenX: left, screenY: top });
  hoveredPath = path;
  element.document.hovered = element;
  noteStateChange();
  for (const kind of former[0] === element ? [] : ['pointer', 'mouse']) {
    const button = kind === 'pointer' ? -1 : 0;
    const [leaving, entering] = [element, former[0]].map((related) => ({ button, relatedTarget: objectOf(related) }));
    if (former.length > 0) send(former[0], `${kind}out`, leaving);
    for (const node of former) if (!path.includes(node)) send(node, `${kind}leave`, leaving);
    send(element, `${kind}over`, entering);
    for (const node of path.toReversed()) if (!former.includes(node)) send(node, `${kind}enter`, entering);
  }
  send(element, 'pointermove', { button: -1 });
  send(element, 'mousemove', {});
}

const underMouse = () => hoveredPath.find((node) => node.isConnected);

function press() {
  const target = underMouse();
  pressedPath = pathOf(target);
  hidesMouseEvents = !send(target, 'pointerdown', { buttons: 1, which: 1 });
  if (hidesMouseEvents || !send(target, 'mousedown', { buttons: 1, which: 1, detail: 1 })) return;
  focusNearest(target);
  // With no layout there is no telling where in the text the click fell.
  if (target.state?.isText)
    Object.assign(target.state, { anchor: target.state.text.length, caret: target.state.text.length });
}

function release() {
  const target = underMouse();
  send(target, 'pointerup', { which: 1 });
  if (!hidesMouseEvents) send(target, 'mouseup', { which: 1, detail: 1 });
  if (pressedPath[0].isConnected) send(pressedPath[0], 'click', { which: 1, detail: 1 });
}

module.exports = { moveTo, press, release };
