// What each kind of object looks like before its contents are printed: its name, brackets and keys.

const items = require('runtime/inspect/items');
const { plain } = require('runtime/inspect/colors');
const { showPrimitive } = require('runtime/inspect/primitives');
const {
  isEnumerable,
  isError,
  mapSize,
  namedKeys,
  ownKeys,
  setSize,
  typedLength,
  unbox,
} = require('runtime/inspect/reflect');
const { functionKindOf } = require('runtime/types/functions');

const FUNCTION_KEYS = ['length', 'name', 'prototype'];

class Outline {
  /** Text that stands before the brackets and can stand without them: `[Function: f]`, a date, a stack trace. */
  head = '';
  open = '{';
  close = '}';
  keys = null;
  /** Prints the entries that are not properties. */
  showItems = null;
  /** The object itself when its items may be set in columns. */
  list = null;
  /** The whole text if there are no keys; null when there are items to show. */
  whenEmpty = null;
  whenTooDeep = null;

  /** `name` is the class, or null with no prototype; `tag` is `Symbol.toStringTag` when that adds something. */
  constructor(kind, name, tag) {
    this.kind = kind;
    this.name = name;
    this.tag = tag;
  }

  static bracketed(open, close) {
    return Object.assign(new Outline('Object', null, ''), { open, close });
  }

  /** `Map(2)`, `Foo [Tag]`, `[Map(2): null prototype]` */
  title(size = '', kind = this.kind) {
    const title = this.name === null ? `[${kind}${size}: null prototype]` : this.name + size;
    return this.tag === '' || this.tag === (this.name ?? kind) ? title : `${title} [${this.tag}]`;
  }

  placeholder() {
    return this.name === null ? this.title() : `[${this.title()}]`;
  }

  /** ` [Tag]`, for heads that have no title. */
  tagSuffix() {
    return this.tag === '' || this.tag === this.name ? '' : ` [${this.tag}]`;
  }

  setHead(head) {
    this.head = head;
    this.whenEmpty = head;
  }

  setItems(open, showItems, isEmpty) {
    this.open = open;
    this.showItems = showItems;
    if (isEmpty) this.whenEmpty = open + this.close;
  }
}

function outlinePlain(outline) {
  if (outline.kind !== 'Module') outline.kind = 'Object';
  outline.setItems(outline.name === 'Object' && outline.tag === '' ? '{' : `${outline.title()} {`, null, true);
}

function outlineList(outline, list, length, showItems) {
  const isPlain = outline.name === 'Array' && outline.tag === '';
  outline.close = ']';
  outline.list = list;
  outline.setItems(isPlain ? '[' : `${outline.title(`(${length})`)} [`, showItems, length === 0);
}

function outlineTypedArray(outline, array, printer) {
  outlineList(outline, array, typedLength(array), items.ofTypedArray);
  if (printer.settings.showHidden) outline.whenEmpty = null;
}

function outlineCollection(outline, size, showItems) {
  outline.setItems(`${outline.title(`(${size})`)} {`, showItems, size === 0);
}

function outlineIterator(outline, iterator) {
  const { kind, tag } = outline;
  const label = items.previewIterator(iterator).isPairs ? kind.replace('Iterator', 'Entries') : kind;
  outline.setItems(`${tag === '' || tag === kind ? '' : `[${tag}] `}[${label}] {`, items.ofIterator, false);
}

function isClass(fn) {
  const source = Function.prototype.toString.call(fn);
  // A method may be called `class` too, but then its parameters come next.
  return /^class(?![\w$])(?!(?:\s|\/\*.*?\*\/|\/\/[^\n]*\n)*\()/s.test(source) && source.endsWith('}');
}

function classHead(outline, Class) {
  const { name } = outline;
  const own = (Object.hasOwn(Class, 'name') && Class.name) || '(anonymous)';
  const parent = name === null ? '[null prototype]' : Object.getPrototypeOf(Class).name;
  const maker = name === null || name === 'Function' ? '' : ` [${name}]`;
  return `[class ${String(own)}${maker}${outline.tagSuffix()}${parent ? ` extends ${String(parent)}` : ''}]`;
}

function functionHead(outline, fn, printer) {
  const { name } = outline;
  const kind = functionKindOf(fn);
  const own = typeof fn.name === 'string' ? fn.name : printer.show(fn.name, 0);
  const label = `[${kind}${name === null ? ' (null prototype)' : ''}${own === '' ? ' (anonymous)' : `: ${own}`}]`;
  return `${label}${name === null || name === kind ? '' : ` ${name}`}${outline.tagSuffix()}`;
}

function outlineFunction(outline, fn, printer) {
  const head = isClass(fn) ? classHead(outline, fn) : functionHead(outline, fn, printer);
  outline.head = head;
  outline.whenEmpty = printer.style(head, 'special');
  // The engine makes these on first use, so their order would depend on what the program has looked at.
  const { keys } = outline;
  outline.keys = [
    ...FUNCTION_KEYS.filter((key) => keys.includes(key)),
    ...keys.filter((key) => !FUNCTION_KEYS.includes(key)),
  ];
}

/** Dates and regular expressions name their class only when it is not the usual one. */
function outlineLiteral(outline, text, role, printer) {
  const title = outline.title();
  outline.head = title === outline.kind ? text : `${title} ${text}`;
  outline.whenEmpty = printer.style(outline.head, role);
}

function outlineRegExp(outline, regexp, printer) {
  const text = RegExp.prototype.toString.call(outline.name === null ? new RegExp(regexp) : regexp);
  outlineLiteral(outline, text, 'regexp', printer);
  outline.head = outline.whenEmpty;
  outline.whenTooDeep = outline.whenEmpty;
}

function outlineDate(outline, date, printer) {
  const isValid = !Number.isNaN(Date.prototype.getTime.call(date));
  outlineLiteral(outline, isValid ? Date.prototype.toISOString.call(date) : 'Invalid Date', 'date', printer);
}

function outlineBox(outline, box, printer) {
  const { kind, name } = outline;
  const value = unbox(box, kind);
  if (kind === 'String') outline.keys.splice(0, value.length);
  const maker = name === kind ? '' : ` (${name ?? 'null prototype'})`;
  const text = showPrimitive(value, { ...printer.settings, stylize: plain }, printer.indent);
  outline.head = `[${kind}${maker}: ${text}]${outline.tagSuffix()}`;
  outline.whenEmpty = printer.style(outline.head, kind.toLowerCase());
}

function outlineArguments(outline) {
  outlinePlain(outline);
  if (outline.name === 'Object') outline.setItems('[Arguments] {', null, true);
}

const withItems = (showItems) => (outline) => outline.setItems(`${outline.title()} {`, showItems, false);

const OUTLINERS = {
  __proto__: null,
  Arguments: outlineArguments,
  Array: (outline, array) => outlineList(outline, array, array.length, items.ofArray),
  ArrayBuffer: withItems(items.ofArrayBuffer),
  BigInt: outlineBox,
  Boolean: outlineBox,
  DataView: withItems(items.ofDataView),
  Date: outlineDate,
  Function: outlineFunction,
  Map: (outline, map) => outlineCollection(outline, mapSize(map), items.ofMap),
  'Map Iterator': outlineIterator,
  Module: withItems(null),
  Number: outlineBox,
  Promise: withItems(items.ofPromise),
  RegExp: outlineRegExp,
  Set: (outline, set) => outlineCollection(outline, setSize(set), items.ofSet),
  'Set Iterator': outlineIterator,
  SharedArrayBuffer: withItems(items.ofArrayBuffer),
  String: outlineBox,
  Symbol: outlineBox,
  WeakMap: withItems(items.ofWeakMap),
  WeakSet: withItems(items.ofWeakSet),
};

/** Empty when there is none, or when it will be listed among the properties anyway. */
function tagOf(object, showHidden) {
  let tag;
  try {
    tag = object[Symbol.toStringTag];
  } catch {
    return '';
  }
  if (typeof tag !== 'string') return '';
  return (showHidden ? Object.hasOwn : isEnumerable)(object, Symbol.toStringTag) ? '' : tag;
}

function outlineOf(object, kind, name, printer) {
  const showHidden = Boolean(printer.settings.showHidden);
  const outline = new Outline(kind, name, tagOf(object, showHidden));
  const isTyped = kind !== 'DataView' && ArrayBuffer.isView(object);
  const isList = isTyped || kind === 'Array';
  const isCollection = isList || kind === 'Map' || kind === 'Set';
  // A collection that was given an unrelated prototype no longer acts as one.
  const isDisguised = isCollection && name !== null && !(Symbol.iterator in object);

  if (kind === 'Module') outline.keys = showHidden ? Reflect.ownKeys(object) : Object.getOwnPropertyNames(object);
  else outline.keys = isList && !isDisguised ? namedKeys(object, showHidden) : ownKeys(object, showHidden);

  if (isDisguised) outlinePlain(outline);
  else if (isTyped) outlineTypedArray(outline, object, printer);
  else if (kind in OUTLINERS) OUTLINERS[kind](outline, object, printer);
  else if (name !== 'Object' && isError(object))
    require('runtime/inspect/error').outlineError(outline, object, printer);
  else outlinePlain(outline);
  return outline;
}

module.exports = { Outline, outlineOf };
