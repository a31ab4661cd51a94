// `progress` and `meter`.

const { defineElement } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { defineAccessor } = require('browser/realm/idl');
const { setAttribute } = require('browser/tree/attributes');
const { elementOf } = require('browser/tree/records');

/** `limit(number, element)` is given NaN for an attribute that is missing or no number. */
function reflectNumber(Class, name, limit) {
  const get = function () {
    return limit(Number.parseFloat(elementOf(this).attribute(name)), this);
  };
  defineAccessor(Class.prototype, name, get, function (value) {
    if (!Number.isFinite(+value)) throw new TypeError('The value is not a finite number');
    setAttribute(elementOf(this), name, `${+value}`);
  });
}

class HTMLProgressElement extends HTMLElement {
  get position() {
    return elementOf(this).has('value') ? this.value / this.max : -1;
  }
}
reflectNumber(HTMLProgressElement, 'max', (max) => (max > 0 ? max : 1));
reflectNumber(HTMLProgressElement, 'value', (value, { max }) => Math.min(Math.max(value || 0, 0), max));
defineElement(HTMLProgressElement, { states: { indeterminate: (element) => !element.has('value') } });

class HTMLMeterElement extends HTMLElement {}
reflectNumber(HTMLMeterElement, 'min', (min) => min || 0);
reflectNumber(HTMLMeterElement, 'max', (max, { min }) => Math.max(Number.isNaN(max) ? 1 : max, min));
reflectNumber(HTMLMeterElement, 'value', (value, { min, max }) => Math.min(Math.max(value || 0, min), max));
defineElement(HTMLMeterElement);

module.exports = { HTMLMeterElement, HTMLProgressElement };
