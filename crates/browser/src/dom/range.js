// Range: https://dom.spec.whatwg.org/#ranges

const { after, following } = require('browser/dom/traversal');
const realm = require('browser/realm');
const { defineAccessor, domError } = require('browser/realm/idl');
const { cloneNode, parseFragment } = require('browser/tree/creation');
const mutation = require('browser/tree/mutation');
const { TYPE } = require('browser/tree/names');
const { runReactions } = require('browser/tree/reactions');
const { createFragment, recordOf } = require('browser/tree/records');
const { createSlot, defineConstants, defineInterface } = require('runtime/interface');

const ranges = createSlot('Range');

const point = (node, offset) => ({ node, offset });

/** The child of `ancestor` that contains `node`. */
function childToward(ancestor, node) {
  let child = node;
  while (child.parent !== ancestor) child = child.parent;
  return child;
}

/** -1, 0 or 1, for two points of one tree. */
function compare(a, b) {
  if (a.node === b.node) return Math.sign(a.offset - b.offset);
  if (b.node.precedes(a.node)) return -compare(b, a);
  return a.node.contains(b.node) && childToward(a.node, b.node).index < a.offset ? 1 : -1;
}

function checkedPoint(value, offset) {
  const node = recordOf(value);
  if (node.type === TYPE.doctype) throw domError('InvalidNodeTypeError', 'A range cannot start or end in a doctype.');
  if (offset >>> 0 > node.length)
    throw domError('IndexSizeError', `The offset ${offset >>> 0} is beyond the end of the node.`);
  return point(node, offset >>> 0);
}

function pointBeside(value, distance) {
  const { parent, index } = recordOf(value);
  if (parent === null) throw domError('InvalidNodeTypeError', 'The node has no parent.');
  return point(parent, index + distance);
}

function commonAncestor(start, end) {
  let { node } = start;
  while (!node.contains(end.node)) node = node.parent;
  return node;
}

/** The two ends, which follow changes to the tree. */
class Bounds {
  constructor(node) {
    this.set(point(node, 0));
    mutation.watchers.cursors.add(new WeakRef(this));
  }

  set(start, end = start) {
    this.start = { ...start };
    this.end = { ...end };
  }

  setStart(start) {
    this.set(start, start.node.root !== this.end.node.root || compare(start, this.end) > 0 ? start : this.end);
  }

  setEnd(end) {
    this.set(end.node.root !== this.start.node.root || compare(this.start, end) > 0 ? end : this.start, end);
  }

  removing(node, parent) {
    for (const end of [this.start, this.end]) {
      if (node.contains(end.node)) Object.assign(end, point(parent, node.index));
      else if (end.node === parent && end.offset > node.index) end.offset--;
    }
  }

  inserted(node, parent) {
    for (const end of [this.start, this.end]) if (end.node === parent && end.offset > node.index) end.offset++;
  }

  replacedData(node, from, to, length) {
    for (const end of [this.start, this.end]) {
      if (end.node === node && end.offset > from)
        end.offset = end.offset <= to ? from : end.offset + length - (to - from);
    }
  }

  split(node, offset, rest) {
    for (const end of [this.start, this.end]) {
      if (end.node === node && end.offset > offset) Object.assign(end, point(rest, end.offset - offset));
      else if (end.node === node.parent && end.offset === node.index + 1) end.offset++;
    }
  }

  merging(node, into, length) {
    for (const end of [this.start, this.end]) {
      if (end.node === node) Object.assign(end, point(into, length + end.offset));
      else if (end.node === node.parent && end.offset === node.index) Object.assign(end, point(into, length));
    }
  }
}

/** Fills `into` with what lies between two points: the nodes themselves if `isMoving`, and otherwise copies. */
function gather(start, end, into, isMoving) {
  const ancestor = commonAncestor(start, end);
  const part = (node, from, to) => {
    const copy = cloneNode(node, false);
    mutation.insert(copy, into, null);
    if (!node.isCharacterData) return gather(from, to, copy, isMoving);
    mutation.replaceData(copy, 0, copy.length, node.text.slice(from.offset, to.offset));
    if (isMoving) mutation.replaceData(node, from.offset, to.offset - from.offset, '');
  };
  if (ancestor.isCharacterData) return start.offset === end.offset || part(ancestor, start, end);
  const [first, last] = [start, end].map(({ node }) => (node === ancestor ? null : childToward(ancestor, node)));
  const whole = ancestor.children().slice(first === null ? start.offset : first.index + 1, last?.index ?? end.offset);
  if (first !== null) part(first, start, point(first, first.length));
  for (const child of whole) mutation.insert(isMoving ? child : cloneNode(child, true), into, null);
  if (last !== null) part(last, point(last, 0), end);
}

function contents(bounds, isMoving) {
  const [start, end] = [{ ...bounds.start }, { ...bounds.end }];
  const ancestor = commonAncestor(start, end);
  const rest = start.node === ancestor ? start : point(ancestor, childToward(ancestor, start.node).index + 1);
  const fragment = createFragment(ancestor.document);
  gather(start, end, fragment, isMoving);
  if (isMoving) bounds.set(rest);
  runReactions();
  return fragment.object;
}

class Range {
  constructor() {
    ranges.fill(this, new Bounds(realm.document));
  }

  get collapsed() {
    const { start, end } = ranges.of(this);
    return start.node === end.node && start.offset === end.offset;
  }

  get commonAncestorContainer() {
    return commonAncestor(ranges.of(this).start, ranges.of(this).end).object;
  }

  collapse(toStart = false) {
    ranges.of(this).set(ranges.of(this)[toStart ? 'start' : 'end']);
  }

  selectNode(node) {
    ranges.of(this).set(pointBeside(node, 0), pointBeside(node, 1));
  }

  selectNodeContents(node) {
    ranges.of(this).set(checkedPoint(node, 0), checkedPoint(node, recordOf(node).length));
  }

  compareBoundaryPoints(how, other) {
    const [ours, theirs] = [ranges.of(this), ranges.of(other)];
    if (ours.start.node.root !== theirs.start.node.root)
      throw domError('WrongDocumentError', 'The ranges are in different trees.');
    return compare(how === 1 || how === 2 ? ours.end : ours.start, how >= 2 ? theirs.end : theirs.start);
  }

  comparePoint(node, offset) {
    const [{ start, end }, at] = [ranges.of(this), checkedPoint(node, offset)];
    if (at.node.root !== start.node.root) throw domError('WrongDocumentError', 'The node is in another tree.');
    return compare(at, start) < 0 ? -1 : Math.max(compare(at, end), 0);
  }

  isPointInRange(node, offset) {
    return recordOf(node).root === ranges.of(this).start.node.root && this.comparePoint(node, offset) === 0;
  }

  intersectsNode(node) {
    const { start, end } = ranges.of(this);
    if (recordOf(node).root !== start.node.root) return false;
    return (
      recordOf(node).parent === null ||
      (compare(pointBeside(node, 0), end) < 0 && compare(pointBeside(node, 1), start) > 0)
    );
  }

  cloneContents() {
    return contents(ranges.of(this), false);
  }

  extractContents() {
    return contents(ranges.of(this), true);
  }

  deleteContents() {
    contents(ranges.of(this), true);
  }

  insertNode(value) {
    const [bounds, node, wasCollapsed] = [ranges.of(this), recordOf(value), this.collapsed];
    const { node: container, offset } = bounds.start;
    const isText = container.type === TYPE.text && container.parent !== null;
    const parent = isText ? container.parent : container;
    mutation.checkInsertion(node, parent, null);
    const next = isText ? mutation.splitText(container, offset) : container.childAt(offset);
    const before = next === node ? node.next : next;
    mutation.insertChild(node, parent, before);
    if (wasCollapsed) bounds.end = point(parent, before?.index ?? parent.length);
  }

  surroundContents(wrapper) {
    const { start, end } = ranges.of(this);
    const [from, to] = [start, end].map(({ node }) => (node.type === TYPE.text ? node.parent : node));
    if (from !== to) throw domError('InvalidStateError', 'The range covers part of a node that is not text.');
    const fragment = this.extractContents();
    mutation.replaceAll(null, recordOf(wrapper));
    this.insertNode(wrapper);
    mutation.insertChild(recordOf(fragment), recordOf(wrapper), null);
    this.selectNode(wrapper);
  }

  cloneRange() {
    const copy = new Range();
    ranges.of(copy).set(ranges.of(this).start, ranges.of(this).end);
    return copy;
  }

  createContextualFragment(html) {
    const { node } = ranges.of(this).start;
    const context = node.isCharacterData ? node.parentElement : node;
    const fragment = parseFragment(
      `${html}`,
      context === null || context.name.html === 'html' ? node.document : context,
      node.document,
      true,
    );
    runReactions();
    return fragment.object;
  }

  toString() {
    const { start, end } = ranges.of(this);
    const first = start.node.isCharacterData
      ? start.node
      : (start.node.childAt(start.offset) ?? after(start.node, null));
    const stop = end.node.childAt(end.offset) ?? after(end.node, null);
    let text = '';
    for (let node = first; node !== null && node !== stop; node = following(node, null)) {
      if (node.type === TYPE.text)
        text += node.text.slice(node === start.node ? start.offset : 0, node === end.node ? end.offset : undefined);
    }
    return text;
  }

  /** The standard has it do nothing. */
  detach() {}
}
for (const [end, setter] of [
  ['start', 'setStart'],
  ['end', 'setEnd'],
]) {
  defineAccessor(Range.prototype, `${end}Container`, function () {
    return ranges.of(this)[end].node.object;
  });
  defineAccessor(Range.prototype, `${end}Offset`, function () {
    return ranges.of(this)[end].offset;
  });
  for (const [suffix, distance] of [
    ['', null],
    ['Before', 0],
    ['After', 1],
  ]) {
    Range.prototype[setter + suffix] = function (node, offset) {
      ranges.of(this)[setter](distance === null ? checkedPoint(node, offset) : pointBeside(node, distance));
    };
  }
}
defineInterface(Range);
defineConstants(Range, { START_TO_START: 0, START_TO_END: 1, END_TO_END: 2, END_TO_START: 3 });

function createRange(document) {
  const range = new Range();
  ranges.of(range).set(point(document, 0));
  return range;
}

module.exports = { Range, createRange, ranges };
