// The window's selection, which holds at most one range: https://w3c.github.io/selection-api/

const { Range, ranges } = require('browser/dom/range');
const { defineAccessor, domError } = require('browser/realm/idl');
const { defineInterface, refuseConstruction } = require('runtime/interface');

let selected = null;

class Selection {
  constructor() {
    refuseConstruction();
  }

  get rangeCount() {
    return Number(selected !== null);
  }

  get isCollapsed() {
    return selected?.collapsed ?? true;
  }

  getRangeAt(index) {
    if (index >>> 0 >= this.rangeCount) throw domError('IndexSizeError', `There is no range ${index}.`);
    return selected;
  }

  addRange(range) {
    if (ranges.of(range).start.node.isLive) selected ??= range;
  }

  removeAllRanges() {
    selected = null;
  }

  selectAllChildren(node) {
    selected = new Range();
    selected.selectNodeContents(node);
  }

  toString() {
    return selected?.toString() ?? '';
  }
}
for (const [name, end] of [
  ['anchor', 'start'],
  ['focus', 'end'],
]) {
  defineAccessor(Selection.prototype, `${name}Node`, () => selected?.[`${end}Container`] ?? null);
  defineAccessor(Selection.prototype, `${name}Offset`, () => selected?.[`${end}Offset`] ?? 0);
}
defineInterface(Selection);

const selection = Object.create(Selection.prototype);

module.exports = { Selection, getSelection: () => selection };
