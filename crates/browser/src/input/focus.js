// Focus: https://html.spec.whatwg.org/multipage/interaction.html#focus

const { fire } = require('browser/events/target');
const { integerOf } = require('browser/html/define');
const { STEP, atStep, everyFrame } = require('browser/loop/rendering');
const realm = require('browser/realm');
const { isRendered } = require('browser/style/cascade');
const { TYPE } = require('browser/tree/names');
const { closest, specificity } = require('browser/tree/query');
const { REACH, noteChange, objectOf } = require('browser/tree/records');
const { isDisabled } = require('browser/tree/states');

const NATURALLY_FOCUSABLE =
  'a[href], area[href], button, iframe, input, select, textarea, summary, [contenteditable]:not([contenteditable=false])';

const tabIndexOf = (element) => integerOf(element, 'tabindex', specificity(element, NATURALLY_FOCUSABLE) < 0 ? -1 : 0);

function isFocusable(node) {
  if (node.type !== TYPE.element || (tabIndexOf(node) < 0 && !node.has('tabindex') && node.name.html !== 'dialog'))
    return false;
  return node.isLive && !isDisabled(node) && closest(node, '[inert]') === null && isRendered(node);
}

const focusableIn = (root) => root.all(native('tree').subtree(root.id, REACH.shadowRoots)).filter(isFocusable);

function fireFocus(element, type, other) {
  const init = {
    bubbles: type.length > 'focus'.length,
    composed: true,
    relatedTarget: objectOf(other),
    view: element.document.realm.global,
  };
  fire(element.object, type, init, 'FocusEvent');
}

/** `next` may be null. A listener that moves the focus elsewhere has the last word. */
function moveFocus(document, next) {
  const former = document.focused;
  if (former === next) return;
  noteChange();
  if (former !== null) {
    document.focused = null;
    former.state?.commit?.();
    fireFocus(former, 'blur', next);
    fireFocus(former, 'focusout', next);
  }
  if (next === null || document.focused !== null || !isFocusable(next)) return;
  document.focused = next;
  noteChange();
  fireFocus(next, 'focus', former);
  if (document.focused === next) fireFocus(next, 'focusin', former);
}

function focusElement(element) {
  const target = element.shadow?.state.delegatesFocus ? focusableIn(element.shadow)[0] : element;
  if (target !== undefined && isFocusable(target)) moveFocus(element.document, target);
}

function blurElement(element) {
  if (element.document.focused === element) moveFocus(element.document, null);
}

/** For a dialog that opens. */
function focusWithin(element) {
  const candidates = focusableIn(element).slice(1);
  focusElement(candidates.find((candidate) => candidate.has('autofocus')) ?? candidates[0] ?? element);
}

/** For a press of the mouse button. */
function focusNearest(element) {
  let target = element;
  while (target !== null && !isFocusable(target)) target = target.parentOrHost;
  moveFocus(element.document, target);
}

/** For the Tab key. `distance` is 1 or -1. */
function focusNext(document, distance) {
  const { focused } = document;
  const isSkippedRadio = ({ state }) =>
    state?.type === 'radio' && !state.isChecked && state.group.some((radio) => radio.state.isChecked);
  const stops = focusableIn(document).filter(
    (element) => element === focused || (tabIndexOf(element) >= 0 && !isSkippedRadio(element)),
  );
  const rank = (element) => (tabIndexOf(element) > 0 ? tabIndexOf(element) : 2 ** 31);
  stops.sort((a, b) => rank(a) - rank(b));
  const next = (focused === null ? stops.at(Math.min(distance, 0)) : stops[stops.indexOf(focused) + distance]) ?? null;
  moveFocus(document, next);
  if (next?.name.html === 'input' && next.state.isText)
    Object.assign(next.state, { anchor: 0, caret: next.state.text.length });
}

function queueAutofocus(element) {
  atStep(STEP.autofocus, () => element.document.focused === null && focusElement(element));
}

/** An element that can no longer have the focus loses it in the next frame. */
function fixUpFocus() {
  const { document } = realm;
  if (document.focused !== null && !isFocusable(document.focused)) document.focused = null;
}
everyFrame[STEP.focusFixup].add(fixUpFocus);
realm.cleanups.add(() => everyFrame[STEP.focusFixup].delete(fixUpFocus));

module.exports = {
  blurElement,
  focusElement,
  focusNearest,
  focusNext,
  focusWithin,
  queueAutofocus,
  tabIndexOf,
};
