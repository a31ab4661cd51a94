// URLSearchParams (https://url.spec.whatwg.org/#interface-urlsearchparams) and its form encoding.

const { defineInterface } = require('runtime/interface');
const { formEncode, percentDecode } = native('url');

const inspectCustom = Symbol.for('nodejs.util.inspect.custom');
const errors = () => require('runtime/errors');

function toText(value) {
  // In V8's words, which programs match on.
  if (typeof value === 'symbol') throw new TypeError('Cannot convert a Symbol value to a string');
  return `${value}`.toWellFormed();
}

const AMPERSAND = 0x26;
const EQUALS = 0x3d;
const PERCENT = 0x25;
const PLUS = 0x2b;

function decodeField(text) {
  const spaced = text.includes('+') ? text.replaceAll('+', ' ') : text;
  return spaced.includes('%') ? percentDecode(spaced) : spaced;
}

const encodeField = (text) => (/^[\w*.-]*$/.test(text) ? text : formEncode(text));

/** One pass costs less than the several searches that each short field would take. */
function parseQuery(query) {
  const pairs = [];
  let start = query[0] === '?' ? 1 : 0;
  let name;
  let isEncoded = false;
  for (let at = start; at <= query.length; at++) {
    const code = at < query.length ? query.charCodeAt(at) : AMPERSAND;
    if (code === PERCENT || code === PLUS) isEncoded = true;
    if (code !== AMPERSAND && (code !== EQUALS || name !== undefined)) continue;
    const text = isEncoded ? decodeField(query.slice(start, at)) : query.slice(start, at);
    if (code === AMPERSAND && name !== undefined) pairs.push({ name, value: text });
    else if (code === AMPERSAND && text !== '') pairs.push({ name: text, value: '' });
    name = code === EQUALS ? text : undefined;
    start = at + 1;
    isEncoded = false;
  }
  return pairs;
}

function toPair(tuple) {
  const isIterable = Object(tuple) === tuple && typeof tuple[Symbol.iterator] === 'function';
  const items = isIterable ? [...tuple] : [];
  if (items.length === 2) return { name: toText(items[0]), value: toText(items[1]) };
  throw errors().codedError(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
}

function toPairs(init) {
  if (typeof init === 'string' || Object(init) !== init) return parseQuery(toText(init));
  const iterate = init[Symbol.iterator];
  if (typeof iterate === 'function') return Array.from(init, toPair);
  if (iterate !== undefined && iterate !== null) {
    throw errors().codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  }
  const record = new Map();
  for (const key of Reflect.ownKeys(init)) {
    if (Object.prototype.propertyIsEnumerable.call(init, key)) record.set(toText(key), toText(init[key]));
  }
  return Array.from(record, ([name, value]) => ({ name, value }));
}

/** Lays out `items` between braces as util.inspect would. */
function inspectList(label, items, options) {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colours take no room
  const width = items.join(', ').replace(/\x1b\[\d+m/g, '').length;
  if (width > options.breakLength || items.some((item) => item.includes('\n')))
    return `${label} {\n  ${items.join(',\n  ')} }`;
  return items.length === 0 ? `${label} {}` : `${label} { ${items.join(', ')} }`;
}

function inspectInner(value, depth, options) {
  return require('runtime/inspect').inspect(value, { ...options, depth: depth === null ? null : depth - 1 });
}

let pairsOf;

class URLSearchParams {
  #pairs;
  /** Tells the URL that these belong to, if there is one. */
  #onChange = null;

  constructor(init = undefined) {
    this.#pairs = init === undefined ? [] : toPairs(init);
  }

  static {
    pairsOf = (params) => {
      if (#pairs in Object(params)) return params.#pairs;
      throw errors().invalidThis('URLSearchParams');
    };
    exports.linkedParams = (query, onChange) => {
      const params = new URLSearchParams(query);
      params.#onChange = onChange;
      return params;
    };
    exports.resetParams = (params, query) => {
      params.#pairs = parseQuery(query);
    };
  }

  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.();
  }

  get size() {
    return pairsOf(this).length;
  }

  append(name, value) {
    checkCall(this, arguments.length, 2);
    const pair = { name: toText(name), value: toText(value) };
    this.#pairs.push(pair);
    this.#onChange?.();
  }

  delete(name, value = undefined) {
    checkCall(this, arguments.length, 1);
    const matches = matcher(name, value);
    this.#update(this.#pairs.filter((pair) => !matches(pair)));
  }

  get(name) {
    checkCall(this, arguments.length, 1);
    return this.#pairs.find(matcher(name))?.value ?? null;
  }

  getAll(name) {
    checkCall(this, arguments.length, 1);
    return this.#pairs.filter(matcher(name)).map((pair) => pair.value);
  }

  has(name, value = undefined) {
    checkCall(this, arguments.length, 1);
    return this.#pairs.some(matcher(name, value));
  }

  set(name, value) {
    checkCall(this, arguments.length, 2);
    const wanted = { name: toText(name), value: toText(value) };
    const first = this.#pairs.findIndex((pair) => pair.name === wanted.name);
    const others = first === -1 ? this.#pairs : this.#pairs.filter((pair) => pair.name !== wanted.name);
    others.splice(first === -1 ? others.length : first, 0, wanted);
    this.#update(others);
  }

  sort() {
    const sorted = pairsOf(this).sort((a, b) => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0));
    this.#update(sorted);
  }

  entries() {
    return new ParamsIterator(this, (pair) => [pair.name, pair.value]);
  }

  forEach(callback, thisArg = undefined) {
    pairsOf(this);
    require('runtime/validate').validateFunction(callback, 'callback');
    for (let i = 0; i < this.#pairs.length; i++)
      callback.call(thisArg, this.#pairs[i].value, this.#pairs[i].name, this);
  }

  keys() {
    return new ParamsIterator(this, (pair) => pair.name);
  }

  values() {
    return new ParamsIterator(this, (pair) => pair.value);
  }

  toString() {
    return serializeParams(this);
  }

  [inspectCustom](depth, options) {
    const pairs = pairsOf(this);
    if (typeof depth === 'number' && depth < 0) return options.stylize('[Object]', 'special');
    const show = (text) => inspectInner(text, depth, options);
    return inspectList(
      this.constructor.name,
      pairs.map(({ name, value }) => `${show(name)} => ${show(value)}`),
      options,
    );
  }
}

function checkCall(params, given, needed) {
  pairsOf(params);
  if (given < needed) throw errors().missingArgs(...['name', 'value'].slice(0, needed));
}

function matcher(name, value) {
  const wantedName = toText(name);
  const wantedValue = value === undefined ? undefined : toText(value);
  return (pair) => pair.name === wantedName && (wantedValue === undefined || pair.value === wantedValue);
}

function serializeParams(params) {
  const pairs = pairsOf(params);
  let query = '';
  for (let i = 0; i < pairs.length; i++)
    query += `${i > 0 ? '&' : ''}${encodeField(pairs[i].name)}=${encodeField(pairs[i].value)}`;
  return query;
}

class ParamsIterator extends Iterator {
  #params;
  #select;
  #index = 0;

  constructor(params, select) {
    super();
    pairsOf(params);
    this.#params = params;
    this.#select = select;
  }

  next() {
    if (!(#params in Object(this))) throw errors().invalidThis('URLSearchParamsIterator');
    const pairs = pairsOf(this.#params);
    if (this.#index >= pairs.length) return { value: undefined, done: true };
    return { value: this.#select(pairs[this.#index++]), done: false };
  }

  [inspectCustom](depth, options) {
    if (!(#params in Object(this))) throw errors().invalidThis('URLSearchParamsIterator');
    if (typeof depth === 'number' && depth < 0) return options.stylize('[Object]', 'special');
    const rest = pairsOf(this.#params).slice(this.#index).map(this.#select);
    const items = rest.map((item) => inspectInner(item, depth, options));
    const isTall = inspectInner(rest, depth, options).includes('\n');
    return `URLSearchParams Iterator {${isTall ? `\n  ${items.join(',\n  ')}` : ` ${items.join(', ')}`} }`;
  }
}

defineInterface(URLSearchParams);
defineInterface(Object.defineProperty(ParamsIterator, 'name', { value: 'URLSearchParams Iterator' }));
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

Object.assign(exports, { URLSearchParams, serializeParams });
