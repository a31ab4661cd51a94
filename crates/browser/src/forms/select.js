// `select` and its options. Which are selected is worked out when asked, from what was chosen and the attributes.

const { collapseSpace } = require('browser/dom/document');
const {
  DEPENDS,
  HTMLCollection,
  LiveElements,
  collection,
  createList,
  lists,
  numbersOf,
  withItems,
} = require('browser/dom/lists');
const { defineControl, fireInputAndChange } = require('browser/forms/control');
const { createHtmlElement, defineElement, integerOf, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { domError, mixIn } = require('browser/realm/idl');
const { setAttribute } = require('browser/tree/attributes');
const { selectAll, selectNumbers } = require('browser/tree/query');
const { changes, elementOf, noteChange } = require('browser/tree/records');
const { isDisabled } = require('browser/tree/states');
const { defineInterface } = require('runtime/interface');

/** Chromium does not pad a list to more. */
const MOST_OPTIONS = 100_000;

const optionsOf = (select) => selectAll(select, 'option');
/** An option's state is whether it was chosen, or null while it follows its attribute. */
const asksToBeSelected = (option) => option.state ?? option.has('selected');

function findSelected(select) {
  const options = optionsOf(select);
  const asking = options.filter(asksToBeSelected);
  if (select.has('multiple')) return asking;
  const needsOne = asking.length === 0 && !select.state.isCleared && integerOf(select, 'size', 1) <= 1;
  return needsOne ? options.filter((option) => !isDisabled(option)).slice(0, 1) : asking.slice(-1);
}

/** Kept until something changes, since each option in a loop over them asks for it. */
function selectedOf(select) {
  const { state } = select;
  if (state.version !== changes.version)
    Object.assign(state, { version: changes.version, selected: findSelected(select) });
  return state.selected;
}

function selectOnly(select, chosen) {
  for (const option of optionsOf(select)) option.state = option === chosen;
  select.state.isCleared = chosen === undefined;
  noteChange();
}

function isSelected(option) {
  const select = option.ancestor('select');
  return select === null || select.has('multiple') ? asksToBeSelected(option) : selectedOf(select)[0] === option;
}

/** An option that arrives selected takes over, wherever it stands. */
function takeSelection(option) {
  const select = asksToBeSelected(option) ? option.ancestor('select') : null;
  if (select === null || select.has('multiple')) return;
  for (const other of optionsOf(select)) if (other !== option && asksToBeSelected(other)) other.state = false;
}

/** What the user does with an arrow key. */
function moveSelection(select, distance) {
  const options = optionsOf(select).filter((option) => !isDisabled(option));
  const next = options[options.indexOf(selectedOf(select)[0]) + distance];
  if (next === undefined) return;
  selectOnly(select, next);
  fireInputAndChange(select);
}

class Options extends LiveElements {
  constructor(select) {
    super(select, () => selectNumbers(select, 'option'), DEPENDS.elements);
  }

  resize(length) {
    const options = optionsOf(this.root);
    const { object, document } = this.root;
    for (const option of options.slice(length)) option.object.remove();
    if (length > MOST_OPTIONS) return;
    for (let count = options.length; count < length; count++) object.append(document.object.createElement('option'));
  }

  setItem(index, option) {
    const former = index < this.length ? this.item(index) : null;
    if (option === null || option === undefined) return former?.remove();
    if (elementOf(option).name.html !== 'option') throw new TypeError("The value is not of type 'HTMLOptionElement'");
    if (former !== null) return former.replaceWith(option);
    if (index >= MOST_OPTIONS) return;
    if (index > this.length) this.resize(index);
    this.root.object.append(option);
  }
}

const listOf = (select) => select.part('optionList', () => new Options(select));

/** The members that a select and its `options` share. `selectOf(receiver)` gives the select's record. */
const listMembers = (selectOf) => ({
  get length() {
    return listOf(selectOf(this)).length;
  },
  set length(length) {
    listOf(selectOf(this)).resize(length >>> 0);
  },
  get selectedIndex() {
    return optionsOf(selectOf(this)).indexOf(selectedOf(selectOf(this))[0]);
  },
  set selectedIndex(index) {
    selectOnly(selectOf(this), optionsOf(selectOf(this))[index | 0]);
  },
  add(element, before = null) {
    const { object } = selectOf(this);
    if (!['option', 'optgroup'].includes(elementOf(element).name.html))
      throw new TypeError("The value is not of type 'HTMLOptionElement' or 'HTMLOptGroupElement'");
    const next = typeof before === 'number' ? object.item(before) : before;
    if (next !== null && !object.contains(next))
      throw domError('NotFoundError', 'The reference is not in this select.');
    (next?.parentNode ?? object).insertBefore(element, next);
  },
});

class HTMLOptionsCollection extends HTMLCollection {
  remove(index) {
    this.item(index)?.remove();
  }
}
mixIn(
  listMembers((options) => lists.of(options).root),
  HTMLOptionsCollection,
);
defineInterface(HTMLOptionsCollection);

class HTMLSelectElement extends HTMLElement {
  get type() {
    return elementOf(this).has('multiple') ? 'select-multiple' : 'select-one';
  }

  get options() {
    return elementOf(this).part('options', (select) => createList(HTMLOptionsCollection, listOf(select)));
  }

  get selectedOptions() {
    return elementOf(this).part('selectedOptions', (select) => collection(select, () => numbersOf(selectedOf(select))));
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

  namedItem(name) {
    return this.options.namedItem(name);
  }

  remove(...index) {
    if (index.length === 0) super.remove();
    else this.options.remove(index[0]);
  }
}
mixIn(listMembers(elementOf), HTMLSelectElement);
HTMLSelectElement.prototype[Symbol.iterator] = Array.prototype.values;
reflect(HTMLSelectElement, { multiple: 'boolean', required: 'boolean', size: 'unsigned' });
defineControl(HTMLSelectElement, {
  createState: () => ({ isCleared: false, version: -1, selected: null }),
  wrapObject: (select, object) => withItems(object, Object.assign(new Options(select), { named: undefined })),
  failures: (select) => ({ valueMissing: select.has('required') && select.object.value === '' }),
  childrenChanged({ state }) {
    state.isCleared = false;
  },
  reset(select) {
    for (const option of optionsOf(select)) option.state = null;
    select.state.isCleared = false;
    noteChange();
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
    noteChange();
  }
}
reflect(HTMLOptionElement, { disabled: 'boolean', defaultSelected: 'boolean selected' });
defineElement(HTMLOptionElement, {
  inserted: takeSelection,
  states: { checked: isSelected, default: (option) => option.has('selected') },
});

class HTMLOptGroupElement extends HTMLElement {}
reflect(HTMLOptGroupElement, { disabled: 'boolean', label: 'string' });
defineElement(HTMLOptGroupElement);

function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  const { object } = createHtmlElement('option');
  return Object.assign(object, { text }, value === undefined ? null : { value }, { defaultSelected, selected });
}
Option.prototype = HTMLOptionElement.prototype;

module.exports = {
  HTMLOptGroupElement,
  HTMLOptionElement,
  HTMLOptionsCollection,
  HTMLSelectElement,
  Option,
  moveSelection,
};
