// The global object in which a REPL evaluates.

const Module = require('node/module');
const { join } = require('node/path');

/** The built-in modules that a name at the prompt loads. */
const moduleNames = () => Module.builtinModules.filter((name) => /^[a-z][a-z\d_]*$/.test(name));

function define(context, name, value) {
  Object.defineProperty(context, name, { value, writable: true, configurable: true });
}

/** Makes `name` read from `load` until the user assigns to it. */
function defineReplaceable(context, name, load, onReplace = undefined) {
  const set = (value) => {
    Object.defineProperty(context, name, { value, writable: true, enumerable: true });
    onReplace?.();
  };
  Object.defineProperty(context, name, { configurable: true, get: load, set });
}

/** A new realm that has the runtime's globals too, and a console that writes to `output`. */
function createRealm(output) {
  const vm = require('node/vm');
  const context = vm.createContext();
  const languageGlobals = new Set(vm.runInContext('Object.getOwnPropertyNames(globalThis)', context));
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!languageGlobals.has(name)) defineReplaceable(context, name, () => globalThis[name]);
  }
  define(context, 'global', vm.runInContext('globalThis', context));
  define(context, 'console', new (require('node/console').Console)(output));
  return context;
}

function createContext({ useGlobal, output }) {
  const context = useGlobal ? globalThis : createRealm(output);
  const userRequire = Module.createRequire(join(process.cwd(), '<repl>'));
  const userModule = new Module('<repl>');
  userModule.paths = Module._nodeModulePaths(process.cwd());
  define(context, 'require', userRequire);
  define(context, 'module', userModule);
  for (const name of moduleNames()) {
    if (!(name in context)) defineReplaceable(context, name, () => userRequire(`node:${name}`));
  }
  return context;
}

/** Defines `_` and `_error`, the last result and the last error. */
function defineUnderscores(server) {
  for (const [name, field] of Object.entries({ _: 'last', _error: 'lastError' })) {
    const announce = () => server.output.write(`Expression assignment to ${name} now disabled.\n`);
    defineReplaceable(server.context, name, () => server[field], announce);
  }
}

module.exports = { createContext, defineUnderscores, moduleNames };
