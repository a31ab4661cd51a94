// What the pseudo-classes mean that depend on more than the tree. An element's class answers for its own states.

const { REACH } = require('browser/tree/records');

const DISABLEABLE = new Set(['button', 'fieldset', 'input', 'optgroup', 'option', 'select', 'textarea']);

/** https://html.spec.whatwg.org/multipage/semantics-other.html#concept-element-disabled */
function isDisabled(element) {
  const { html } = element.name;
  if (!DISABLEABLE.has(html)) return false;
  if (element.has('disabled')) return true;
  if (html.startsWith('opt')) return element.parent?.name.html === 'optgroup' && element.parent.has('disabled');
  for (let child = element, above = child.parent; above !== null; child = above, above = child.parent) {
    const isExempt = () => above.children(true).find((each) => each.name.html === 'legend') === child;
    if (above.name.html === 'fieldset' && above.has('disabled') && !isExempt()) return true;
  }
  return false;
}

const holds = (element, inner) => inner !== null && element.contains(inner, REACH.shadowRoots);
const isLink = (element) => ['a', 'area'].includes(element.name.html) && element.has('href');
const isFocused = (element) => element.document.focused === element;

const COMMON = {
  __proto__: null,
  'any-link': isLink,
  link: isLink,
  defined: (element) => !element.name.html.includes('-') || element.custom?.isDefined === true,
  disabled: isDisabled,
  enabled: (element) => DISABLEABLE.has(element.name.html) && !isDisabled(element),
  focus: (element) =>
    isFocused(element) || (element.shadow !== null && holds(element.shadow, element.document.focused)),
  'focus-visible': isFocused,
  'focus-within': (element) => holds(element, element.document.focused),
  hover: (element) => holds(element, element.document.hovered),
  'read-only': (element) => !isInState(element, 'read-write'),
  target: (element) => element.has('id') && element.document.url.endsWith(`#${element.attribute('id')}`),
};

function isInState(element, state) {
  return Boolean((COMMON[state] ?? element.steps.states?.[state])?.(element));
}

module.exports = { isDisabled, isInState };
