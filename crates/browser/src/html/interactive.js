// `details` and `dialog`: https://html.spec.whatwg.org/multipage/interactive-elements.html

const { fire } = require('browser/events/target');
const { defineElement, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { SOURCE, cancelTask, queueTask } = require('browser/loop');
const { domError } = require('browser/realm/idl');
const { toggleAttribute } = require('browser/tree/attributes');
const { selectAll, selectFirst } = require('browser/tree/query');
const { elementOf } = require('browser/tree/records');

const stateName = (isOpen) => (isOpen ? 'open' : 'closed');
const transition = (isOpen) => ({ oldState: stateName(!isOpen), newState: stateName(isOpen) });

/** Changes that come before the event has been fired merge into one, at the back of the queue. */
function queueToggle({ object, state }, isOpen) {
  const init = { ...transition(isOpen), ...(state.toggle && { oldState: state.toggle.oldState }) };
  if (state.toggle !== null) cancelTask(state.toggle.task);
  const task = queueTask(SOURCE.dom, () => {
    state.toggle = null;
    fire(object, 'toggle', init, 'ToggleEvent');
  });
  state.toggle = { task, oldState: init.oldState };
}

class HTMLDetailsElement extends HTMLElement {}
reflect(HTMLDetailsElement, { name: 'string', open: 'boolean' });
defineElement(HTMLDetailsElement, {
  createState: () => ({ toggle: null }),
  states: { open: (details) => details.has('open') },
  attributeChanged(details, name, oldValue, value) {
    if (name !== 'open' || (oldValue === null) === (value === null)) return;
    queueToggle(details, value !== null);
    const group = value === null ? null : details.attribute('name');
    for (const other of group ? selectAll(details.root, 'details[open][name]') : []) {
      if (other !== details && other.attribute('name') === group) toggleAttribute(other, 'open', false);
    }
  },
  activation(details, _, target) {
    if (!selectFirst(details, ':scope > summary')?.contains(target)) return undefined;
    return { run: () => toggleAttribute(details, 'open', !details.has('open')) };
  },
});

function show(dialog, isModal) {
  const { object, state, document } = dialog;
  if (dialog.has('open') && state.isModal === isModal) return;
  if (dialog.has('open') || (isModal && !dialog.isConnected))
    throw domError('InvalidStateError', 'The dialog is open already, or not in a document.');
  if (!fire(object, 'beforetoggle', { ...transition(true), cancelable: true }, 'ToggleEvent')) return;
  queueToggle(dialog, true);
  toggleAttribute(dialog, 'open', true);
  Object.assign(state, { isModal, formerFocus: document.focused });
  require('browser/input/focus').focusWithin(dialog);
}

class HTMLDialogElement extends HTMLElement {
  get returnValue() {
    return elementOf(this).state.returnValue;
  }

  set returnValue(value) {
    elementOf(this).state.returnValue = `${value}`;
  }

  show() {
    show(elementOf(this), false);
  }

  showModal() {
    show(elementOf(this), true);
  }

  close(returnValue = undefined) {
    const dialog = elementOf(this);
    if (!dialog.has('open')) return;
    fire(this, 'beforetoggle', transition(false), 'ToggleEvent');
    queueToggle(dialog, false);
    toggleAttribute(dialog, 'open', false);
    dialog.state.isModal = false;
    if (returnValue !== undefined) this.returnValue = returnValue;
    dialog.state.formerFocus?.object.focus();
    // Chromium fires it with the next frame.
    const { STEP, atStep } = require('browser/loop/rendering');
    atStep(STEP.scroll, () => fire(this, 'close'));
  }

  requestClose(returnValue = undefined) {
    if (this.open && fire(this, 'cancel', { cancelable: true })) this.close(returnValue);
  }
}
reflect(HTMLDialogElement, { open: 'boolean' });
defineElement(HTMLDialogElement, {
  createState: () => ({ toggle: null, returnValue: '', isModal: false, formerFocus: null }),
  states: { open: (dialog) => dialog.has('open'), modal: (dialog) => dialog.state.isModal && dialog.has('open') },
});

module.exports = { HTMLDetailsElement, HTMLDialogElement };
