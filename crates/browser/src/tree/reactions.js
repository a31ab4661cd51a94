// Custom element reactions: https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions
// Changes to the tree queue them, and the DOM call that made the change runs them as it returns.

const { invoke, runScript } = require('browser/loop');
const { noteStateChange } = require('browser/tree/records');

let waiting = [];

function enqueue(element, reaction) {
  element.custom.reactions.push(reaction);
  waiting.push(element);
}

/** Queues the callback `name` of a custom element, if it has one. */
function react(element, name, args = []) {
  const callback = element.custom.definition?.callbacks[name];
  if (callback !== undefined) enqueue(element, () => invoke(callback, element.object, args));
}

function reactToAttribute(element, name, oldValue, value) {
  if (!element.custom.definition?.observedAttributes.has(name.local)) return;
  react(element, 'attributeChangedCallback', [name.local, oldValue, value, name.namespace]);
}

function reactToAllAttributes(element) {
  const { attribute } = native('tree');
  for (const name of element.attributeNames())
    reactToAttribute(element, name, null, attribute(element.id, name.number));
}

/** Runs the definition's constructor on an element that exists. `check` may throw to refuse the result. */
function construct(element, definition, check = undefined) {
  const { custom } = element;
  custom.definition = definition;
  definition.underConstruction.push(element);
  runScript(() => {
    try {
      if (new definition.Class() !== element.object) throw new TypeError('The constructor returned another object');
      check?.();
      custom.isDefined = true;
      noteStateChange();
    } finally {
      definition.underConstruction.pop();
      if (!custom.isDefined) {
        custom.definition = null;
        custom.reactions.length = 0;
      }
    }
  }, definition.realm);
  return custom.isDefined;
}

function definitionFor({ document, name }) {
  return document.isActive ? document.realm.customElements?.get(name.html) : undefined;
}

/** Claims an element for a definition. Whatever comes of that, it is never claimed again. */
function claim(element) {
  element.custom = { definition: null, isDefined: false, reactions: [] };
}

function tryUpgrade(element) {
  const definition = element.custom === null ? definitionFor(element) : undefined;
  if (definition === undefined) return;
  claim(element);
  enqueue(element, () => {
    element.custom.definition = definition;
    // Not through the queue of elements: the loop that runs this reaction goes on to these.
    const outer = waiting;
    waiting = [];
    reactToAllAttributes(element);
    if (element.isConnected) react(element, 'connectedCallback');
    waiting = outer;
    construct(element, definition);
  });
}

function runReactions() {
  if (waiting.length === 0) return;
  const elements = waiting;
  waiting = [];
  for (const { custom } of elements) {
    while (custom.reactions.length > 0) custom.reactions.shift()();
  }
}

module.exports = {
  claim,
  construct,
  definitionFor,
  react,
  reactToAllAttributes,
  reactToAttribute,
  runReactions,
  tryUpgrade,
};
