// The `require` and `native` of built-in modules. This file runs before either exists, so its `native` is the binding.

const { load, bind } = native;
const modules = { __proto__: null };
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
    load(id)(loading, loading.exports, requireBuiltin, getBinding);
  } catch (error) {
    // A stack overflow can strike here too, and the next attempt should succeed.
    delete modules[id];
    throw error;
  }
  return loading.exports;
}

module.exports = requireBuiltin;
