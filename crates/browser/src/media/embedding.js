// What the img, audio and video elements share.

const { defineAccessor } = require('browser/realm/idl');
const { setAttribute } = require('browser/tree/attributes');
const { elementOf } = require('browser/tree/records');

const requestModeOf = (element) => (element.has('crossorigin') ? 'cors' : 'no-cors');

function defineCrossOrigin(Class) {
  const get = function () {
    const keyword = elementOf(this).attribute('crossorigin')?.toLowerCase() ?? null;
    return keyword === null || keyword === 'use-credentials' ? keyword : 'anonymous';
  };
  defineAccessor(Class.prototype, 'crossOrigin', get, function (value) {
    setAttribute(elementOf(this), 'crossorigin', value === null || value === undefined ? null : `${value}`);
  });
}

/** A constructor such as `Image`, whose objects `create` makes and belong to `Class`. */
function defineFactory(name, Class, create) {
  const Factory = function (...args) {
    if (new.target === undefined) throw new TypeError(`${name} must be called with 'new'`);
    return Object.setPrototypeOf(create(...args), new.target.prototype);
  };
  return Object.defineProperties(Factory, {
    name: { value: name },
    prototype: { value: Class.prototype, writable: false },
  });
}

module.exports = { defineCrossOrigin, defineFactory, requestModeOf };
