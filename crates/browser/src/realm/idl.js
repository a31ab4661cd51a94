// The conversions and shapes of Web IDL that the page's classes share.

const { defineInterface } = require('runtime/interface');

const domError = (name, message) => new (require('runtime/exception').DOMException)(message, name);
const notImplemented = (feature) => require('runtime/errors').notImplemented(feature);

function checkCallback(callback) {
  if (typeof callback !== 'function') throw new TypeError('The callback is not a function');
  return callback;
}

function checkChoice(value, choices) {
  const text = `${value}`;
  if (!choices.includes(text)) throw new TypeError(`'${text}' is not one of: ${choices.join(', ')}`);
  return text;
}

function requireArguments(given, needed) {
  if (given < needed)
    throw new TypeError(`${needed} argument${needed === 1 ? '' : 's'} required, but only ${given} present.`);
}

/** Copies methods and accessors to the prototype of each class. */
function mixIn(members, ...classes) {
  const descriptors = Object.getOwnPropertyDescriptors(members);
  for (const Class of classes) Object.defineProperties(Class.prototype, descriptors);
}

function defineAccessor(holder, name, get, set = undefined) {
  Object.defineProperty(holder, name, { get, set, enumerable: true, configurable: true });
}

/** Gives `holder` methods that throw an error which names them. */
function defineMissing(holder, owner, names) {
  for (const name of names.split(' ')) {
    holder[name] = () => {
      throw notImplemented(owner === '' ? name : `${owner}.${name}`);
    };
  }
}

/** A class of read-only fields that pages cannot construct, and the function that makes one from an object of them. */
function defineValueClass(name, fields) {
  const slot = require('runtime/interface').createSlot(name);
  const Class = class {
    constructor() {
      throw new TypeError('Illegal constructor');
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  for (const field of fields.split(' ')) {
    defineAccessor(Class.prototype, field, function () {
      return slot.of(this)[field];
    });
  }
  defineInterface(Class, slot.of);
  return [Class, (values) => slot.fill(Object.create(Class.prototype), values)];
}

/** A subclass that adds nothing yet. */
function subclass(name, Base) {
  const Class = Object.defineProperty(class extends Base {}, 'name', { value: name });
  defineInterface(Class);
  return Class;
}

const textOrEmpty = (value) => (value === null ? '' : `${value}`);

module.exports = {
  checkCallback,
  checkChoice,
  defineAccessor,
  defineMissing,
  defineValueClass,
  domError,
  mixIn,
  notImplemented,
  requireArguments,
  subclass,
  textOrEmpty,
};
