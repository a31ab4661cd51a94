// DOMTokenList and DOMStringMap: views of attributes, such as `classList` and `dataset`.

const { createList, defineList, lists } = require('browser/dom/lists');
const { ATTRIBUTE_NAME, checkName } = require('browser/dom/names');
const { domError } = require('browser/realm/idl');
const { setAttribute } = require('browser/tree/attributes');
const { defineInterface, refuseConstruction } = require('runtime/interface');

class Tokens {
  constructor(element, attribute) {
    this.element = element;
    this.attribute = attribute;
  }

  read() {
    const tokens = this.element.attribute(this.attribute)?.match(/[^\t\n\f\r ]+/g) ?? [];
    return tokens.length < 2 ? tokens : Array.from(new Set(tokens));
  }

  write(tokens) {
    const { element, attribute } = this;
    if (tokens.length > 0 || element.has(attribute)) setAttribute(element, attribute, tokens.join(' '));
  }

  get length() {
    return this.read().length;
  }

  item(index) {
    return this.read()[index];
  }
}

function checkToken(value) {
  const token = `${value}`;
  if (token === '') throw domError('SyntaxError', 'The token must not be empty.');
  if (/[\t\n\f\r ]/.test(token)) throw domError('InvalidCharacterError', `The token '${token}' contains white space.`);
  return token;
}

class DOMTokenList {
  constructor() {
    refuseConstruction();
  }

  contains(token) {
    return lists.of(this).read().includes(`${token}`);
  }

  add(...values) {
    const [tokens, added] = [lists.of(this), values.map(checkToken)];
    const all = tokens.read();
    for (const token of added) if (!all.includes(token)) all.push(token);
    tokens.write(all);
  }

  remove(...values) {
    const [tokens, removed] = [lists.of(this), values.map(checkToken)];
    tokens.write(tokens.read().filter((token) => !removed.includes(token)));
  }

  toggle(value, force = undefined) {
    const [tokens, token] = [lists.of(this), checkToken(value)];
    const all = tokens.read();
    const isWanted = force === undefined ? !all.includes(token) : Boolean(force);
    if (isWanted !== all.includes(token))
      tokens.write(isWanted ? [...all, token] : all.filter((each) => each !== token));
    return isWanted;
  }

  replace(from, to) {
    const [tokens, old, added] = [lists.of(this), checkToken(from), checkToken(to)];
    const all = tokens.read();
    if (all.includes(old)) tokens.write(Array.from(new Set(all.map((token) => (token === old ? added : token)))));
    return all.includes(old);
  }

  get value() {
    const { element, attribute } = lists.of(this);
    return element.attribute(attribute) ?? '';
  }

  set value(value) {
    const { element, attribute } = lists.of(this);
    setAttribute(element, attribute, `${value}`);
  }

  toString() {
    return this.value;
  }
}
defineList(DOMTokenList);

class DOMStringMap {
  constructor() {
    refuseConstruction();
  }
}
defineInterface(DOMStringMap, (map) => ({ ...map }));

const attributeFor = (key) => `data-${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
const keyFor = (name) => name.slice('data-'.length).replace(/-[a-z]/g, (pair) => pair[1].toUpperCase());

function createDataset(element) {
  const isKey = (key) => typeof key === 'string' && !/-[a-z]/.test(key);
  const read = (key) => (isKey(key) ? element.attribute(attributeFor(key)) : null);
  return new Proxy(Object.create(DOMStringMap.prototype), {
    get: (target, key) => read(key) ?? target[key],
    has: (target, key) => read(key) !== null || key in target,
    set(target, key, value) {
      if (typeof key === 'symbol') return Reflect.set(target, key, value);
      if (!isKey(key)) throw domError('SyntaxError', `'${key}' is not a valid property name.`);
      setAttribute(element, checkName(attributeFor(key), ATTRIBUTE_NAME), `${value}`);
      return true;
    },
    deleteProperty(_, key) {
      if (isKey(key)) setAttribute(element, attributeFor(key), null);
      return true;
    },
    ownKeys: () =>
      element.attributeNames().flatMap(({ qualified }) => (/^data-[^A-Z]*$/.test(qualified) ? keyFor(qualified) : [])),
    getOwnPropertyDescriptor: (_, key) =>
      read(key) === null ? undefined : { value: read(key), writable: true, enumerable: true, configurable: true },
  });
}

const createTokenList = (element, attribute) => createList(DOMTokenList, new Tokens(element, attribute));

module.exports = { DOMStringMap, DOMTokenList, createDataset, createTokenList };
