// The `require` and `native` of built-in modules. This file runs before either exists, so its `native` is the binding.

const { bind, load, runOrForget } = native;
const modules = { __proto__: null };
/** A module's script may declare global names, so it runs once even if its function has to be tried again. */
const functions = { __proto__: null };
const bindings = { __proto__: null, builtins: native };

function getBinding(name) {
  bindings[name] ??= bind(name);
  return bindings[name];
}

// Hot paths require lazily too, so this makes no closure.
function requireBuiltin(id) {
  const loaded = modules[id];
  return loaded === undefined ? loadBuiltin(id) : loaded.exports;
}

function loadBuiltin(id) {
  // A page's realm takes some modules from elsewhere.
  const substitute = requireBuiltin.substitute?.(id);
  if (substitute !== undefined) {
    modules[id] = { exports: substitute };
    return substitute;
  }
  const loading = { exports: {} };
  runOrForget(modules, id, () => {
    modules[id] = loading;
    functions[id] ??= load(id);
    // Not through `call`, which a page can replace.
    const run = functions[id];
    run(loading, loading.exports, requireBuiltin, getBinding);
  });
  return loading.exports;
}

module.exports = requireBuiltin;
