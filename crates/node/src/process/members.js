// Members of `process` that lead to other modules.

const stdio = require('node/stdio');

const notImplemented = (feature) => require('runtime/errors').notImplemented(feature);

const callIfPresent = (target, name) => (target?.[Symbol.for(`nodejs.${name}`)] ?? target?.[name])?.call?.(target);

module.exports = {
  get stdin() {
    return stdio.getStdin();
  },

  get stdout() {
    return stdio.getStdout();
  },

  get stderr() {
    return stdio.getStderr();
  },

  openStdin: () => process.stdin.resume(),
  abort: () => native('process').abort(),
  ref: (target) => void callIfPresent(target, 'ref'),
  unref: (target) => void callIfPresent(target, 'unref'),

  getBuiltinModule(id) {
    require('runtime/validate').validateString(id, 'id');
    const { builtinName, loadBuiltin } = require('node/module/builtins');
    return builtinName(id) && loadBuiltin(builtinName(id));
  },

  get sourceMapsEnabled() {
    return require('node/module/source-maps').getSourceMapsSupport().enabled;
  },

  setSourceMapsEnabled(enabled) {
    require('runtime/validate').validateBoolean(enabled, 'val');
    require('node/module/source-maps').setSourceMapsSupport(enabled, { nodeModules: true });
  },

  _rawDebug: (...values) => native('stdio').writeText(2, `${require('runtime/inspect').format(...values)}\n`),

  binding(name) {
    throw notImplemented(`process.binding('${name}')`);
  },

  dlopen(_, path) {
    throw notImplemented(`Loading a native addon (${path})`);
  },
};
