// A context: a realm whose global variables are the properties of an object from outside, the sandbox.
//
// Scripts run with a proxy of the sandbox as their scope, their `this` and their `globalThis`. It adds the realm's
// built-ins, and is also the real global's prototype, so code that gets hold of that object sees the sandbox too.

const adaptErrors = require('runtime/errors/realm');
const { newRealm } = native('vm');

const CONSOLE_METHODS =
  `assert clear count countReset debug dir dirxml error group groupCollapsed groupEnd info log table
  time timeEnd timeLog trace warn`.split(/\s+/);

/** `{ global, scope, isMoveDue }` for each sandbox. */
const contexts = new WeakMap();

function scopeOver(sandbox, context) {
  const { global } = context;
  const isBuiltIn = (key) => Object.hasOwn(global, key);
  const basePrototype = Object.getPrototypeOf(global);
  const scope = new Proxy(sandbox, {
    has(_, key) {
      if (key in sandbox || isBuiltIn(key) || key in basePrototype) return true;
      // Looking up an unknown name is the only sign that it may be about to be assigned.
      if (!context.isMoveDue) moveSoon(context);
      return false;
    },
    get(_, key) {
      if (!(key in sandbox)) return isBuiltIn(key) ? global[key] : basePrototype[key];
      const value = sandbox[key];
      return value === sandbox && Object.getOwnPropertyDescriptor(sandbox, key)?.writable !== false ? scope : value;
    },
    set: (_, key, value) => Reflect.set(sandbox, key, value),
    deleteProperty: (_, key) => Reflect.deleteProperty(sandbox, key) && Reflect.deleteProperty(global, key),
    getOwnPropertyDescriptor(_, key) {
      const own = Reflect.getOwnPropertyDescriptor(sandbox, key);
      if (own !== undefined || !isBuiltIn(key) || !Object.isExtensible(sandbox)) return own;
      return { ...Reflect.getOwnPropertyDescriptor(global, key), configurable: true };
    },
    ownKeys() {
      const builtIns = Object.isExtensible(sandbox) ? Reflect.ownKeys(global) : [];
      return [...new Set([...builtIns, ...Reflect.ownKeys(sandbox)])];
    },
  });
  return scope;
}

function forbidCodeFromStrings(global) {
  const refuse = () => {
    throw new global.EvalError('Code generation from strings disallowed for this context');
  };
  const kinds = global.eval('[function () {}, function* () {}, async function () {}, async function* () {}]');
  for (const { constructor: maker } of kinds) {
    const guarded = new Proxy(maker, { apply: refuse, construct: refuse });
    Object.defineProperty(maker.prototype, 'constructor', { value: guarded });
    if (maker === global.Function) global.Function = guarded;
  }
  global.eval = refuse;
}

/** With no sandbox, the realm's own global object is the context. */
function createContext(sandbox, allowsCodeFromStrings) {
  const global = newRealm();
  adaptErrors(global);
  // As in Node, a context's own console prints nothing.
  const console = Object.fromEntries(CONSOLE_METHODS.map((name) => [name, () => {}]));
  Object.defineProperty(global, 'console', { value: console, writable: true, configurable: true });
  if (!allowsCodeFromStrings) forbidCodeFromStrings(global);
  const context = { global, scope: undefined, isMoveDue: true };
  const scope = sandbox && scopeOver(sandbox, context);
  if (scope) {
    global.globalThis = scope;
    Object.setPrototypeOf(global, scope);
  }
  contexts.set(sandbox ?? global, Object.assign(context, { scope, isMoveDue: false }));
  return sandbox ?? global;
}

/** The engine puts an assignment to an undeclared name on the real global. */
function moveImplicitGlobals({ global, scope }) {
  for (const name of Object.keys(global)) {
    if (Reflect.set(scope, name, global[name])) delete global[name];
  }
}

/** For code that runs after its script has returned, such as a timer's callback. */
function moveSoon(context) {
  context.isMoveDue = true;
  require('runtime/platform').queueMicrotask(() => {
    context.isMoveDue = false;
    moveImplicitGlobals(context);
  });
}

function runOverSandbox(context, run) {
  const { isMoveDue } = context;
  context.isMoveDue = true;
  try {
    return run();
  } finally {
    context.isMoveDue = isMoveDue;
    moveImplicitGlobals(context);
  }
}

module.exports = { contexts, createContext, runOverSandbox };
