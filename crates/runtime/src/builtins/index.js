// The `require` and `native` of built-in modules. This file runs before either exists, so its `native` is the binding.

const { load, bind } = native;
const modules = { __proto__: null };
/** A module's script may declare global names, so it runs once even if its function has to be tried again. */
const functions = { __proto__: null };
const bindings = { __proto__: null, builtins: native };

function getBinding(name) {
  bindings[name] ??= bind(name);
  return bindings[name];
}

function requireBuiltin(id) {
  if (modules[id] !== undefined) return modules[id].exports;
  // A page's realm takes some modules from elsewhere.
  const substitute = requireBuiltin.substitute?.(id);
  if (substitute !== undefined) {
    modules[id] = { exports: substitute };
    return substitute;
  }
  const loading = { exports: {} };
  modules[id] = loading;
  try {
    functions[id] ??= load(id);
    functions[id].call(undefined, loading, loading.exports, requireBuiltin, getBinding);
  } catch (error) {
    // A stack overflow can strike here too, and the next attempt should succeed.
    delete modules[id];
    throw error;
  }
  return loading.exports;
}

module.exports = requireBuiltin;
