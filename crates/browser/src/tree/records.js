// What JavaScript keeps for a node that a script has touched. The tree itself is in Rust.
//
// A node's number is only good until the next sweep (see sweep.rs), so code that may run a script holds records.

const { TYPE, nameOf, plainName } = require('browser/tree/names');
const { makeTarget, stateOf } = require('browser/tree/targets');

const tree = native('tree');
/** Objects of this class cannot be cloned into a message. */
const { hostObject } = native('messaging');

/** Which of the trees that hang from elements a walk enters. */
const REACH = { children: 0, shadowRoots: 1, all: 2 };

/** By node number. */
const records = [null];

/** Counts that only grow, by which a cache knows that it is stale. */
const changes = {
  /** Every mutation, and every change of state that is not in `states`. `onChange`, if set, is called for both. */
  version: 0,
  onChange: null,
  /** Elements inserted or removed, anywhere. */
  elements: 0,
  /** `class` attributes set or removed, anywhere. */
  classes: 0,
  /** Runs of a parser, which edits the tree in Rust and is in none of the finer counts. */
  parses: 0,
  /** Changes of state that only styles depend on. They count once `isStateStyled`: a style sheet has asked for one. */
  states: 0,
  isStateStyled: false,
};

function noteChange() {
  changes.version++;
  if (changes.onChange !== null) changes.onChange();
}

/** Leaves live lists as they are, so that a loop which fills in a form's `elements` takes linear time. */
function noteStateChange() {
  if (!changes.isStateStyled) return;
  changes.states++;
  if (changes.onChange !== null) changes.onChange();
}

function noteChildChange(parent, child) {
  parent.childChanges++;
  if (child.type === TYPE.element) changes.elements++;
  noteChange();
}

function unpark({ handle, members }) {
  tree.unpark(handle);
  for (const record of members) {
    record.parking = null;
    records[record.number] = record;
  }
}

class NodeRecord {
  constructor(number, name, document) {
    this.number = number;
    this.parking = null;
    this.name = name;
    this.type = name.type;
    /** The record of its document, which for a document is itself. */
    this.document = document;
    this.object = null;
    this.steps = null;
    this.state = null;
    this.listeners = null;
    /** The mutation observers that are registered on it. */
    this.observers = null;
    /** For a custom element: its definition and its queue of reactions. */
    this.custom = null;
    /** An element's shadow root, and a shadow root's host. */
    this.shadow = null;
    this.host = null;
    /** Objects that belong to it, such as its `classList`. */
    this.parts = null;
    /** How often a child has been inserted or removed. */
    this.childChanges = 0;
  }

  get id() {
    if (this.parking !== null) unpark(this.parking);
    return this.number;
  }

  /** The record of another node of the same tree, or null for zero. */
  related(number) {
    const record = records[number];
    return record === undefined ? recordFor(number, this.document) : record;
  }

  get parent() {
    return this.related(tree.parent(this.id));
  }

  get parentElement() {
    const { parent } = this;
    return parent?.type === TYPE.element ? parent : null;
  }

  get parentOrHost() {
    return this.parent ?? this.host;
  }

  get firstChild() {
    return this.related(tree.firstChild(this.id));
  }

  get lastChild() {
    return this.related(tree.lastChild(this.id));
  }

  get previous() {
    return this.related(tree.previousSibling(this.id));
  }

  get next() {
    return this.related(tree.nextSibling(this.id));
  }

  get root() {
    return this.related(tree.root(this.id));
  }

  get index() {
    return tree.indexOf(this.id);
  }

  get isConnected() {
    return tree.isConnected(this.id);
  }

  /** Whether it is in a document that has a window. */
  get isLive() {
    return this.document.isActive && this.isConnected;
  }

  get isCharacterData() {
    return this.type >= TYPE.text && this.type <= TYPE.comment;
  }

  /** The text of character data, or else that of all the text nodes below. */
  get text() {
    return this.isCharacterData ? (this.state ?? tree.text(this.id)) : tree.textBelow(this.id);
  }

  get length() {
    return this.isCharacterData ? this.text.length : tree.childCount(this.id);
  }

  all(numbers) {
    return numbers.map((number) => this.related(number));
  }

  children(onlyElements = false) {
    return this.all(tree.children(this.id, onlyElements));
  }

  childAt(index) {
    return this.related(tree.childAt(this.id, index));
  }

  /** Also true of itself. */
  contains(other, reach = REACH.children) {
    return tree.contains(this.id, other.id, reach);
  }

  precedes(other) {
    return tree.precedes(this.id, other.id);
  }

  /** The value of an attribute in no namespace, or null. */
  attribute(local) {
    return tree.attribute(this.id, plainName(local).number);
  }

  has(local) {
    return this.attribute(local) !== null;
  }

  attributeNames() {
    return tree.attributeNames(this.id).map(nameOf);
  }

  /** The nearest HTML element above it with this name. */
  ancestor(html) {
    let node = this.parent;
    while (node !== null && node.name.html !== html) node = node.parent;
    return node;
  }

  /** The part called `key`, which `create(record)` makes on first use. */
  part(key, create) {
    this.parts ??= { __proto__: null };
    this.parts[key] ??= create(this);
    return this.parts[key];
  }
}

/** Gives a record its object. The classes are those of its document's realm. */
function install(record, hasHandlers = false) {
  const { name, number } = record;
  const { realm } = record.document;
  if (name.realm !== realm) {
    name.kind = realm.require('browser/html/names').kindOf(name);
    name.realm = realm;
  }
  const { prototype, steps } = name.kind;
  while (records.length < number) records.push(undefined);
  records[number] = record;
  record.steps = steps;
  const object = hostObject(prototype);
  record.object = makeTarget(steps.wrapObject === null ? object : steps.wrapObject(record, object), record);
  if (steps.createState !== null) record.state = steps.createState(record);
  if (hasHandlers) realm.require('browser/events/handlers').readHandlerAttributes(record);
  return record;
}

function recordFor(number, document) {
  const described = tree.describe(number);
  return records[number] ?? install(new NodeRecord(number, nameOf(Math.abs(described)), document), described < 0);
}

/** Call before making nodes, while holding no node's number. */
function sweepIfDue() {
  if (!tree.isSweepDue()) return;
  const trees = tree.startSweep();
  for (let at = 0; at < trees.length; at += trees[at] + 1) {
    const members = [];
    for (let i = at + 1; i <= at + trees[at]; i++) {
      if (records[trees[i]] === undefined) continue;
      members.push(records[trees[i]]);
      records[trees[i]] = undefined;
    }
    const parking = members.length === 0 ? tree.freeTree(trees[at + 1]) : { handle: tree.park(trees[at + 1]), members };
    for (let i = 0; i < members.length; i++) members[i].parking = parking;
  }
}

function createNode(document, name, text = undefined) {
  sweepIfDue();
  const record = install(new NodeRecord(tree.create(name.number, text), name, document));
  if (text !== undefined && !text.isWellFormed()) record.state = text;
  return record;
}

/** Undefined for anything but a node. */
function peekRecord(value) {
  const state = stateOf(value);
  return state?.type === undefined ? undefined : state;
}

function recordOf(value) {
  const state = stateOf(value);
  if (state?.type === undefined) throw new TypeError("The receiver or the argument is not of type 'Node'");
  return state;
}

function elementOf(value) {
  const record = recordOf(value);
  if (record.type !== TYPE.element) throw new TypeError("The receiver or the argument is not of type 'Element'");
  return record;
}

module.exports = {
  NodeRecord,
  REACH,
  changes,
  createFragment: (document) => createNode(document, nameOf(TYPE.fragment)),
  createNode,
  createText: (document, text) => createNode(document, nameOf(TYPE.text), text),
  elementOf,
  existingRecord: (number) => records[number],
  install,
  noteChange,
  noteChildChange,
  noteStateChange,
  objectOf: (record) => (record === null || record === undefined ? null : record.object),
  peekRecord,
  recordFor,
  recordOf,
  styleVersion: () => changes.version + changes.states,
  sweepIfDue,
};
