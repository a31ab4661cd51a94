// The entries of an object that are not properties: elements, members, bytes, a promise's result.
// Each `of...` function takes the object, the printer and the level of the entries, and returns them printed.

const introspect = native('introspect');
const { counted, showPrimitive } = require('runtime/inspect/primitives');
const { mapSize, setSize, typedLength } = require('runtime/inspect/reflect');

const PENDING = 0;
const REJECTED = 2;

const limitOf = (printer) => Math.max(0, printer.settings.maxArrayLength);

function withRemainder(entries, remaining) {
  if (remaining > 0) entries.push(`... ${counted(remaining, 'more item')}`);
  return entries;
}

/** Prints the first of the `size` values that `iterator` gives. */
function takeFrom(iterator, size, printer, showOne) {
  const entries = [];
  const count = Math.min(size, limitOf(printer));
  while (entries.length < count) {
    const step = iterator.next();
    if (step.done) break;
    entries.push(showOne(step.value));
  }
  return withRemainder(entries, size - count);
}

/** The index of the first element after `index`, or the length. `keys` lets a huge gap be crossed at once. */
function endOfGap(array, index, keys) {
  for (let i = 0; i < keys.length; i++) {
    const next = keys[i] >>> 0;
    if (next > index && next < array.length && `${next}` === keys[i]) return next;
  }
  return array.length;
}

function ofArray(array, printer, level) {
  const { length } = array;
  const limit = limitOf(printer);
  const entries = [];
  let keys;
  let index = 0;
  while (index < length && entries.length < limit) {
    const descriptor = Object.getOwnPropertyDescriptor(array, index);
    if (descriptor === undefined) {
      keys ??= Object.keys(array);
      const end = Math.max(endOfGap(array, index, keys), index + 1);
      entries.push(printer.style(`<${counted(end - index, 'empty item')}>`, 'undefined'));
      index = end;
    } else {
      entries.push(printer.showSlot(array, descriptor, level, 2));
      index++;
    }
  }
  return withRemainder(entries, length - index);
}

const showInternal = (key, value, printer, level) =>
  `[${printer.style(key, 'name')}]: ${printer.showNested(value, level)}`;

function ofTypedArray(array, printer, level) {
  const length = typedLength(array);
  const count = Math.min(length, limitOf(printer));
  const entries = [];
  for (let i = 0; i < count; i++) entries.push(showPrimitive(array[i], printer.settings, 0));
  withRemainder(entries, length - count);
  if (printer.settings.showHidden) {
    for (const key of ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset', 'buffer']) {
      entries.push(`${printer.style(`[${key}]`, 'string')}: ${printer.showNested(array[key], level)}`);
    }
  }
  return entries;
}

function showBytes(buffer, printer) {
  if (buffer.detached) return printer.style('(detached)', 'special');
  const bytes = new Uint8Array(buffer);
  const shown = Array.from(bytes.subarray(0, limitOf(printer)), (byte) => byte.toString(16).padStart(2, '0'));
  const remaining = bytes.length - shown.length;
  const rest = remaining > 0 ? ` ... ${counted(remaining, 'more byte')}` : '';
  return `${printer.style('[Uint8Contents]', 'special')}: <${shown.join(' ')}${rest}>`;
}

function ofArrayBuffer(buffer, printer, level) {
  const size = showInternal('byteLength', buffer.byteLength, printer, level);
  const parent = printer.ancestors.at(-2);
  const bytesAreShownAbove =
    ArrayBuffer.isView(parent) && introspect.classOf(parent) !== 'DataView' && parent.buffer === buffer;
  return bytesAreShownAbove ? [size] : [showBytes(buffer, printer), size];
}

function ofDataView(view, printer, level) {
  const { buffer } = view;
  const { byteLength, byteOffset } = buffer?.detached ? { byteLength: 0 } : view;
  return Object.entries({ byteLength, byteOffset, buffer }).map(([key, value]) =>
    showInternal(key, value, printer, level),
  );
}

const showMapping = (key, value, printer, level) =>
  `${printer.showNested(key, level)} => ${printer.showNested(value, level)}`;

function ofSet(set, printer, level) {
  return takeFrom(Set.prototype.values.call(set), setSize(set), printer, (value) => printer.showNested(value, level));
}

function ofMap(map, printer, level) {
  const showOne = (pair) => showMapping(pair[0], pair[1], printer, level);
  return takeFrom(Map.prototype.entries.call(map), mapSize(map), printer, showOne);
}

/** What a Map or Set iterator has still to give, without advancing it. */
function previewIterator(iterator) {
  const [collection, yielded, consumed] = introspect.iteratorState(iterator);
  const method = ['keys', 'values', 'entries'][yielded];
  const isPairs = method === 'entries';
  if (collection === undefined) return { isPairs, values: [] };
  const { prototype } = introspect.classOf(collection) === 'Map' ? Map : Set;
  return { isPairs, values: Array.from(prototype[method].call(collection)).slice(consumed) };
}

function ofIterator(iterator, printer, level) {
  const { isPairs, values } = previewIterator(iterator);
  const showPair = (pair) => {
    printer.indent += 2;
    const entries = pair.map((value) => printer.show(value, level));
    const text = printer.arrange({ head: '', open: '[', close: ']', list: null }, entries, level);
    printer.indent -= 2;
    return text;
  };
  return takeFrom(
    values.values(),
    values.length,
    printer,
    isPairs ? showPair : (value) => printer.showNested(value, level),
  );
}

/** Weak collections have no order of their own, so the text is sorted. */
function ofWeak(collection, printer, showOne) {
  if (!printer.settings.showHidden) return [printer.style('<items unknown>', 'special')];
  const keys = introspect.weakKeys(collection);
  const entries = keys.slice(0, limitOf(printer)).map(showOne).sort();
  return withRemainder(entries, keys.length - entries.length);
}

const ofWeakSet = (set, printer, level) => ofWeak(set, printer, (key) => printer.showNested(key, level));

const ofWeakMap = (map, printer, level) =>
  ofWeak(map, printer, (key) => showMapping(key, WeakMap.prototype.get.call(map, key), printer, level));

function ofPromise(promise, printer, level) {
  const state = introspect.promiseState(promise);
  if (state === PENDING) return [printer.style('<pending>', 'special')];
  const result = printer.showNested(introspect.promiseResult(promise), level);
  return [state === REJECTED ? `${printer.style('<rejected>', 'special')} ${result}` : result];
}

module.exports = {
  ofArray,
  ofArrayBuffer,
  ofDataView,
  ofIterator,
  ofMap,
  ofPromise,
  ofSet,
  ofTypedArray,
  ofWeakMap,
  ofWeakSet,
  previewIterator,
};
