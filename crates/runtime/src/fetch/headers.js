// Headers, and the list behind it (https://fetch.spec.whatwg.org/#headers-class).

const { definePairIteration, isObject, requireArguments, toByteString } = require('runtime/fetch/idl');
const { fieldKey, isFieldValue } = require('runtime/http/syntax');
const { createSlot, defineInterface } = require('runtime/interface');

const headersSlot = createSlot('Headers');

/** Methods take a valid name's `fieldKey`. Repeats are combined as they come, and cookies are also kept apart. */
class HeaderList {
  constructor() {
    /** `{ name, value }` by key. An entry is replaced rather than changed, so copies can share it. */
    this.entries = new Map();
    this.cookies = [];
    this.sorted = null;
    this.isImmutable = false;
  }

  /** `fields` are names and values in turn, already known to be valid. */
  static of(fields) {
    const list = new HeaderList();
    for (let at = 0; at < fields.length; at += 2) {
      const key = fieldKey(fields[at]);
      list.append(key, fields[at + 1], fields[at]);
    }
    return list;
  }

  get(key) {
    return this.entries.get(key)?.value ?? null;
  }

  has(key) {
    return this.entries.has(key);
  }

  append(key, value, name = key) {
    const earlier = this.entries.get(key);
    const separator = key === 'cookie' ? '; ' : ', ';
    this.entries.set(key, earlier ? { name: earlier.name, value: earlier.value + separator + value } : { name, value });
    if (key === 'set-cookie') this.cookies.push(value);
    this.sorted = null;
  }

  set(key, value, name = key) {
    this.entries.set(key, { name, value });
    if (key === 'set-cookie') this.cookies = [value];
    this.sorted = null;
  }

  delete(key) {
    this.entries.delete(key);
    if (key === 'set-cookie') this.cookies = [];
    this.sorted = null;
  }

  /** The copy can be changed. */
  copy() {
    const list = new HeaderList();
    if (this.entries.size > 0) list.entries = new Map(this.entries);
    list.cookies = this.cookies.slice();
    return list;
  }

  sortedPairs() {
    if (this.sorted !== null) return this.sorted;
    this.sorted = [];
    for (const key of Array.from(this.entries.keys()).sort()) {
      if (key !== 'set-cookie') this.sorted.push([key, this.get(key)]);
      else for (const cookie of this.cookies) this.sorted.push([key, cookie]);
    }
    return this.sorted;
  }
}

function checkedKey(name, operation) {
  const key = fieldKey(name);
  if (key !== undefined) return key;
  throw new TypeError(`Headers.${operation}: "${toByteString(name)}" is an invalid header name.`);
}

const isSpace = (code) => code === 0x20 || code === 0x09 || code === 0x0a || code === 0x0d;

function checkedValue(value, operation) {
  const text = `${value}`;
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
  const trimmed = text.slice(start, end);
  if (isFieldValue(trimmed, true)) return trimmed;
  toByteString(text);
  throw new TypeError(`Headers.${operation}: "${trimmed}" is an invalid header value.`);
}

function changeable(list) {
  if (list.isImmutable) throw new TypeError('immutable');
  return list;
}

/** `operation` is 'append' or 'set'. */
function store(list, operation, name, value) {
  const spelling = `${name}`;
  const key = checkedKey(spelling, operation);
  const text = checkedValue(value, operation);
  changeable(list)[operation](key, text, spelling);
}

/** The list for a `HeadersInit`, or an empty one for undefined. */
function headerListFrom(init) {
  if (init === undefined) return new HeaderList();
  if (!isObject(init)) {
    const types = 'sequence<sequence<ByteString>>, record<ByteString, ByteString>';
    throw new TypeError(`Headers constructor: Argument 1 could not be converted to one of: ${types}.`);
  }
  const iterate = init[Symbol.iterator];
  if (iterate === ownIterator && headersSlot.peek(init) !== undefined) return headersSlot.of(init).copy();
  const list = new HeaderList();
  if (typeof iterate !== 'function') {
    for (const name of Object.keys(init)) store(list, 'append', name, init[name]);
    return list;
  }
  for (const item of init) {
    if (!isObject(item) || typeof item[Symbol.iterator] !== 'function') {
      throw new TypeError('Headers constructor: each name/value pair must be iterable.');
    }
    const pair = [...item];
    if (pair.length !== 2) {
      throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
    }
    store(list, 'append', pair[0], pair[1]);
  }
  return list;
}

class Headers {
  constructor(init = undefined) {
    headersSlot.fill(this, headerListFrom(init));
  }

  append(name, value) {
    requireArguments(arguments.length, 2, 'Headers.append');
    store(headersSlot.of(this), 'append', name, value);
  }

  delete(name) {
    requireArguments(arguments.length, 1, 'Headers.delete');
    changeable(headersSlot.of(this)).delete(checkedKey(`${name}`, 'delete'));
  }

  get(name) {
    requireArguments(arguments.length, 1, 'Headers.get');
    return headersSlot.of(this).get(checkedKey(`${name}`, 'get'));
  }

  has(name) {
    requireArguments(arguments.length, 1, 'Headers.has');
    return headersSlot.of(this).has(checkedKey(`${name}`, 'has'));
  }

  set(name, value) {
    requireArguments(arguments.length, 2, 'Headers.set');
    store(headersSlot.of(this), 'set', name, value);
  }

  getSetCookie() {
    return headersSlot.of(this).cookies.slice();
  }
}
definePairIteration(Headers, (headers) => headersSlot.of(headers).sortedPairs());
defineInterface(Headers, (headers) =>
  Object.fromEntries(Array.from(headersSlot.of(headers).entries.values(), ({ name, value }) => [name, value])),
);

const ownIterator = Headers.prototype[Symbol.iterator];

const wrapHeaders = (list) => headersSlot.fill(Object.create(Headers.prototype), list);

module.exports = { HeaderList, Headers, headerListFrom, wrapHeaders };
