// The element classes that add little or nothing to HTMLElement.

const { defineEventHandlers } = require('browser/events/target');
const { OF_BODY } = require('browser/events/types');
const { defineElement, each, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { defineAccessor, subclass } = require('browser/realm/idl');
const { elementOf, recordFor } = require('browser/tree/records');

const REFLECTED = {
  Base: { href: 'url', target: 'string' },
  Data: { value: 'string' },
  LI: { value: 'integer' },
  Map: { name: 'string' },
  Meta: { ...each('string', 'content name'), httpEquiv: 'string http-equiv' },
  Mod: { cite: 'url', dateTime: 'string' },
  OList: { reversed: 'boolean', start: ['integer', 1], type: 'string' },
  Quote: { cite: 'url' },
  Time: { dateTime: 'string' },
};

const contents = (template) => recordFor(native('tree').link(template.id), template.document.inert);

const ADDITIONS = {
  Base(Class) {
    const connected = ({ document }) => {
      document.hasBase = true;
    };
    defineElement(Class, { connected });
  },
  Body({ prototype }) {
    defineEventHandlers(prototype, OF_BODY, (body) => require('browser/events/handlers').windowOf(elementOf(body)));
  },
  Template(Class) {
    defineAccessor(Class.prototype, 'content', function () {
      return contents(elementOf(this)).object;
    });
    defineElement(Class, { contents });
  },
  Title: (Class) => defineText(Class),
};

/** A `text` property that is `textContent` by another name. */
function defineText(Class) {
  const { get, set } = Object.getOwnPropertyDescriptor(require('browser/dom/node').Node.prototype, 'textContent');
  defineAccessor(Class.prototype, 'text', get, set);
}

// A page uses few of these, so each is made when it is first asked for.
const classes = native('builtins').lazyObject(Object.prototype);
const { modulesByClass } = require('browser/html/names');
const names = Array.from(modulesByClass.keys()).filter((name) => modulesByClass.get(name) === 'browser/html/basic');
native('builtins').defineLazily(classes, names.join(' '), (name) => {
  const short = name.slice('HTML'.length, -'Element'.length);
  const Class = subclass(name, HTMLElement);
  reflect(Class, REFLECTED[short] ?? {});
  ADDITIONS[short]?.(Class);
  Object.defineProperty(classes, name, { value: Class });
});

module.exports = Object.assign(classes, { defineText });
