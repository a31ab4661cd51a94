// Tables: https://html.spec.whatwg.org/multipage/tables.html

const { DEPENDS, collection, collectionOf } = require('browser/dom/lists');
const { defineElement, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { domError, subclass } = require('browser/realm/idl');
const { selectNumbers } = require('browser/tree/query');
const { elementOf, objectOf } = require('browser/tree/records');

const ROW_GROUPS = [':scope > thead > tr', ':scope > tr, :scope > tbody > tr', ':scope > tfoot > tr'];

const part = (object, name, selector) =>
  elementOf(object).part(name, (element) => collectionOf(element, selector, DEPENDS.children));
const indexIn = (list, object) => Array.prototype.indexOf.call(list ?? [], object);

function checkIndex(value, end) {
  const index = value | 0;
  if (index < -1 || index >= end) throw domError('IndexSizeError', `The index ${index} is out of range.`);
  return index;
}

/** Puts a new element at `index` of `list`, or else last in `parent()`. */
function insertInto(list, index, owner, name, parent = () => owner) {
  // Appending does without the list, which each new row would have made anew.
  const next = index === -1 ? undefined : list[checkIndex(index, list.length + 1)];
  return (next?.parentNode ?? parent()).insertBefore(owner.ownerDocument.createElement(name), next ?? null);
}

function holdsRow(parent) {
  let child = parent.lastChild;
  while (child !== null && child.name.html !== 'tr') child = child.previous;
  return child !== null;
}

/** The parent of the last of a table's `rows`, or else its last body, or null. */
function parentForRow(table) {
  const children = table.children(true);
  const lastOf = (html) => children.findLast((child) => child.name.html === html && holdsRow(child));
  const middle = children.findLast(
    (child) => child.name.html === 'tr' || (child.name.html === 'tbody' && holdsRow(child)),
  );
  const parent = lastOf('tfoot') ?? (middle?.name.html === 'tr' ? table : middle) ?? lastOf('thead');
  return objectOf(parent ?? children.findLast((child) => child.name.html === 'tbody'));
}

function deleteFrom(list, index) {
  const at = checkIndex(index, list.length);
  list[at === -1 ? list.length - 1 : at]?.remove();
}

class HTMLTableElement extends HTMLElement {
  get caption() {
    return this.querySelector(':scope > caption');
  }

  get tHead() {
    return this.querySelector(':scope > thead');
  }

  get tFoot() {
    return this.querySelector(':scope > tfoot');
  }

  get tBodies() {
    return part(this, 'tBodies', ':scope > tbody');
  }

  get rows() {
    return elementOf(this).part('rows', (table) =>
      collection(table, () => ROW_GROUPS.flatMap((group) => selectNumbers(table, group)), DEPENDS.elements),
    );
  }

  createTHead() {
    return (
      this.tHead ??
      this.insertBefore(
        this.ownerDocument.createElement('thead'),
        this.querySelector(':scope > :not(caption, colgroup)'),
      )
    );
  }

  createTBody() {
    return this.insertBefore(
      this.ownerDocument.createElement('tbody'),
      this.tBodies[this.tBodies.length - 1]?.nextSibling ?? null,
    );
  }

  createTFoot() {
    return this.tFoot ?? this.appendChild(this.ownerDocument.createElement('tfoot'));
  }

  insertRow(index = -1) {
    return insertInto(this.rows, index, this, 'tr', () => parentForRow(elementOf(this)) ?? this.createTBody());
  }

  deleteRow(index) {
    deleteFrom(this.rows, index);
  }
}

class HTMLTableSectionElement extends HTMLElement {
  get rows() {
    return part(this, 'rows', ':scope > tr');
  }

  insertRow(index = -1) {
    return insertInto(this.rows, index, this, 'tr');
  }

  deleteRow(index) {
    deleteFrom(this.rows, index);
  }
}

class HTMLTableRowElement extends HTMLElement {
  get cells() {
    return part(this, 'cells', ':scope > :is(td, th)');
  }

  get rowIndex() {
    return indexIn(objectOf(elementOf(this).ancestor('table'))?.rows, this);
  }

  get sectionRowIndex() {
    return indexIn(this.parentNode?.rows, this);
  }

  insertCell(index = -1) {
    return insertInto(this.cells, index, this, 'td');
  }

  deleteCell(index) {
    deleteFrom(this.cells, index);
  }
}

class HTMLTableCellElement extends HTMLElement {
  get cellIndex() {
    return indexIn(this.parentNode?.cells, this);
  }
}
reflect(HTMLTableCellElement, { colSpan: ['unsigned', 1], rowSpan: ['unsigned', 1] });

module.exports = { HTMLTableCellElement, HTMLTableElement, HTMLTableRowElement, HTMLTableSectionElement };
for (const Class of Object.values(module.exports)) defineElement(Class);
for (const name of ['HTMLTableCaptionElement', 'HTMLTableColElement'])
  module.exports[name] = subclass(name, HTMLElement);
