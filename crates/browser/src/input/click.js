// A click that no mouse made: from `element.click()`, a label or a key.

const { PointerEvent } = require('browser/events/classes');
const { dispatch } = require('browser/tree/dispatch');
const { isDisabled } = require('browser/tree/states');

const inProgress = new Set();

exports.simulateClick = (element, isTrusted) => {
  if (inProgress.has(element) || (isDisabled(element) && element.name.html !== 'fieldset')) return;
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    pointerId: -1,
    which: 1,
    view: element.document.realm.global,
  };
  inProgress.add(element);
  try {
    dispatch(element, new PointerEvent('click', init), isTrusted);
  } finally {
    inProgress.delete(element);
  }
};
