// `select` and its options. Which are selected is worked out when asked, from what was chosen and the attributes.

const { collapseSpace } = require('browser/dom/document');
const { LiveElements, collection, collectionOf, numbersOf, withItems } = require('browser/dom/lists');
const { defineControl, fireInputAndChange } = require('browser/forms/control');
const { createHtmlElement, defineElement, integerOf, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { setAttribute } = require('browser/tree/attributes');
const { selectAll } = require('browser/tree/query');
const { elementOf } = require('browser/tree/records');
const { isDisabled } = require('browser/tree/states');

const optionsOf = (select) => selectAll(select, 'option');
/** An option's state is whether it was chosen, or null while it follows its attribute. */
const asksToBeSelected = (option) => option.state ?? option.has('selected');

function selectedOf(select) {
  const options = optionsOf(select);
  const asking = options.filter(asksToBeSelected);
  if (select.has('multiple')) return asking;
  const needsOne = asking.length === 0 && !select.state.isCleared && integerOf(select, 'size', 1) <= 1;
  return needsOne ? options.filter((option) => !isDisabled(option)).slice(0, 1) : asking.slice(-1);
}

function selectOnly(select, chosen) {
  for (const option of optionsOf(select)) option.state = option === chosen;
  select.state.isCleared = chosen === undefined;
}

function isSelected(option) {
  const select = option.ancestor('select');
  return select === null ? asksToBeSelected(option) : selectedOf(select).includes(option);
}

/** What the user does with an arrow key. */
function moveSelection(select, distance) {
  const options = optionsOf(select).filter((option) => !isDisabled(option));
  const next = options[options.indexOf(selectedOf(select)[0]) + distance];
  if (next === undefined) return;
  selectOnly(select, next);
  fireInputAndChange(select);
}

class HTMLSelectElement extends HTMLElement {
  get type() {
    return elementOf(this).has('multiple') ? 'select-multiple' : 'select-one';
  }

  get options() {
    return elementOf(this).part('options', (select) => collectionOf(select, 'option'));
  }

  get selectedOptions() {
    return collection(elementOf(this), (select) => numbersOf(selectedOf(select)));
  }

  get length() {
    return this.options.length;
  }

  set length(length) {
    for (const option of optionsOf(elementOf(this)).slice(length >>> 0)) option.object.remove();
  }

  get selectedIndex() {
    return optionsOf(elementOf(this)).indexOf(selectedOf(elementOf(this))[0]);
  }

  set selectedIndex(index) {
    selectOnly(elementOf(this), optionsOf(elementOf(this))[index | 0]);
  }

  get value() {
    return selectedOf(elementOf(this))[0]?.object.value ?? '';
  }

  set value(value) {
    selectOnly(
      elementOf(this),
      optionsOf(elementOf(this)).find(({ object }) => object.value === `${value}`),
    );
  }

  item(index) {
    return this.options.item(index);
  }

  add(element, before = null) {
    const next = typeof before === 'number' ? this.item(before) : before;
    (next?.parentNode ?? this).insertBefore(element, next);
  }

  remove(...index) {
    if (index.length === 0) super.remove();
    else this.item(index[0])?.remove();
  }
}
HTMLSelectElement.prototype[Symbol.iterator] = Array.prototype.values;
reflect(HTMLSelectElement, { multiple: 'boolean', required: 'boolean', size: 'unsigned' });
defineControl(HTMLSelectElement, {
  createState: () => ({ isCleared: false }),
  wrapObject: (select, object) =>
    withItems(
      object,
      Object.assign(new LiveElements(select, () => numbersOf(optionsOf(select))), { named: undefined }),
    ),
  failures: (select) => ({ valueMissing: select.has('required') && select.object.value === '' }),
  childrenChanged({ state }) {
    state.isCleared = false;
  },
  reset(select) {
    for (const option of optionsOf(select)) option.state = null;
    select.state.isCleared = false;
  },
});

class HTMLOptionElement extends HTMLElement {
  get text() {
    return collapseSpace(elementOf(this).text);
  }

  set text(value) {
    this.textContent = value;
  }

  get value() {
    return elementOf(this).attribute('value') ?? this.text;
  }

  set value(value) {
    setAttribute(elementOf(this), 'value', `${value}`);
  }

  get label() {
    return elementOf(this).attribute('label') ?? this.text;
  }

  set label(value) {
    setAttribute(elementOf(this), 'label', `${value}`);
  }

  get index() {
    const select = elementOf(this).ancestor('select');
    return select === null ? 0 : optionsOf(select).indexOf(elementOf(this));
  }

  get selected() {
    return isSelected(elementOf(this));
  }

  set selected(value) {
    const option = elementOf(this);
    const select = option.ancestor('select');
    if (value && select?.has('multiple') === false) selectOnly(select, option);
    else option.state = Boolean(value);
  }
}
reflect(HTMLOptionElement, { disabled: 'boolean', defaultSelected: 'boolean selected' });
defineElement(HTMLOptionElement, { states: { checked: isSelected, default: (option) => option.has('selected') } });

class HTMLOptGroupElement extends HTMLElement {}
reflect(HTMLOptGroupElement, { disabled: 'boolean', label: 'string' });
defineElement(HTMLOptGroupElement);

function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  const { object } = createHtmlElement('option');
  return Object.assign(object, { text }, value === undefined ? null : { value }, { defaultSelected, selected });
}
Option.prototype = HTMLOptionElement.prototype;

module.exports = { HTMLOptGroupElement, HTMLOptionElement, HTMLSelectElement, Option, moveSelection };
