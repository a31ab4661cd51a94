// The registry of custom elements: https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api

const realm = require('browser/realm');
const { checkCallback, domError, notImplemented } = require('browser/realm/idl');
const { noticedIn } = require('browser/tree/mutation');
const { htmlName } = require('browser/tree/names');
const { runReactions, tryUpgrade } = require('browser/tree/reactions');
const { createNode, recordOf } = require('browser/tree/records');
const { defineInterface, refuseConstruction } = require('runtime/interface');

const CALLBACKS = ['connectedCallback', 'disconnectedCallback', 'adoptedCallback', 'attributeChangedCallback'];
const RESERVED = /^(annotation-xml|color-profile|font-face(-(src|uri|format|name))?|missing-glyph)$/;

const byName = new Map();
const byClass = new Map();
/** By name, the promise of `whenDefined` with its resolvers. */
const awaited = new Map();
let isDefining = false;

realm.customElements = byName;

function checkedName(value) {
  const name = `${value}`;
  if (/^[a-z][^\0\t\n\f\r />A-Z]*$/.test(name) && name.includes('-') && !RESERVED.test(name)) return name;
  throw domError('SyntaxError', `"${name}" is not a valid custom element name`);
}

function readDefinition(name, Class) {
  const callbacks = { __proto__: null };
  for (const key of CALLBACKS) {
    const callback = Class.prototype[key];
    if (callback !== undefined) callbacks[key] = checkCallback(callback);
  }
  const observed = callbacks.attributeChangedCallback && Class.observedAttributes;
  return {
    name,
    Class,
    realm,
    callbacks,
    observedAttributes: new Set(Array.from(observed ?? [], String)),
    underConstruction: [],
  };
}

function upgradeAll(elements) {
  for (const element of elements) tryUpgrade(element);
  runReactions();
}

class CustomElementRegistry {
  constructor() {
    refuseConstruction();
  }

  define(value, Class, options = undefined) {
    if (checkCallback(Class).prototype === undefined) throw new TypeError('The class is not a constructor');
    const name = checkedName(value);
    if (byName.has(name) || byClass.has(Class) || isDefining) {
      throw domError('NotSupportedError', `The name "${name}" or the class has already been used with this registry`);
    }
    if (options?.extends !== undefined) throw notImplemented('A customized built-in element');
    isDefining = true;
    try {
      byName.set(name, readDefinition(name, Class));
    } finally {
      isDefining = false;
    }
    byClass.set(Class, byName.get(name));
    awaited.get(name)?.resolve(Class);
    upgradeAll(noticedIn(realm.document).filter((element) => element.name.html === name));
  }

  get(name) {
    return byName.get(`${name}`)?.Class;
  }

  getName(Class) {
    return byClass.get(Class)?.name ?? null;
  }

  whenDefined(value) {
    return require('runtime/interface').promising(() => {
      const name = checkedName(value);
      if (byName.has(name)) return Promise.resolve(byName.get(name).Class);
      if (!awaited.has(name)) awaited.set(name, Promise.withResolvers());
      return awaited.get(name).promise;
    });
  }

  upgrade(root) {
    upgradeAll(noticedIn(recordOf(root)));
  }
}
defineInterface(CustomElementRegistry);

/** The constructor of HTMLElement: it gives the element that is being upgraded, or else a new one. */
function constructElement(Class) {
  const definition = byClass.get(Class);
  if (definition === undefined) throw new TypeError('Illegal constructor');
  const { underConstruction } = definition;
  let element = underConstruction.at(-1);
  if (element === null) throw new TypeError('This instance is already constructed');
  if (element === undefined) {
    element = createNode(realm.document, htmlName(definition.name));
    element.custom = { definition, isDefined: true, reactions: [] };
  } else {
    underConstruction[underConstruction.length - 1] = null;
  }
  return Object.setPrototypeOf(element.object, Class.prototype);
}

module.exports = {
  CustomElementRegistry,
  constructElement,
  customElements: Object.create(CustomElementRegistry.prototype),
};
