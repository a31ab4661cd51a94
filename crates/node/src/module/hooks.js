// `module.registerHooks`: chains of functions around resolving and loading, for both `require` and `import`.

const { codedError } = require('runtime/errors');
const { Module, hooks } = require('node/module/commonjs');
const { builtinName } = require('node/module/builtins');
const { defaultLoad, defaultResolve, fileUrlOf, pathOf } = require('node/module/locate');
const { hasOption, optionValues } = require('node/process/options');

const registered = [];

const conditionsFor = (kind) => ['node', kind, 'module-sync', ...optionValues('--conditions')];
const asText = (source) =>
  typeof source === 'string' || !source ? source : new (require('runtime/encoding').TextDecoder)().decode(source);

/** The hook that was registered last runs first. */
function runChain(step, subject, context, last) {
  let hasReachedEnd = false;
  let next = (value, merged) => {
    hasReachedEnd = true;
    return last(value, merged);
  };
  for (const hook of registered.map((each) => each[step]).filter(Boolean)) {
    const inner = next;
    next = (value, merged) => hook(value, merged, (passed, changes) => inner(passed, { ...merged, ...changes }));
  }
  const result = next(subject, context);
  if (hasReachedEnd || result?.shortCircuit === true) return result;
  const message = `Expected true to be returned for the "shortCircuit" from the "${step}" hook but got ${result?.shortCircuit}.`;
  throw codedError(TypeError, 'ERR_INVALID_RETURN_PROPERTY_VALUE', message);
}

/** Runs `resolve` with the conditions that the hooks passed on, in place of those from the command line. */
function underConditions({ conditions }, resolve) {
  const configure = (names) => native('module').configure(names, hasOption('--preserve-symlinks'));
  configure([...(conditions ?? optionValues('--conditions'))]);
  try {
    return resolve();
  } finally {
    configure(optionValues('--conditions'));
  }
}

exports.resolveImport = (specifier, parentURL, type) => {
  const context = { parentURL, conditions: conditionsFor('import'), importAttributes: type ? { type } : {} };
  const last = (value, merged) => ({ url: underConditions(merged, () => defaultResolve(value, merged.parentURL)) });
  return runChain('resolve', specifier, context, last);
};

exports.loadImport = (url, format, type) => {
  const context = { format, conditions: conditionsFor('import'), importAttributes: type ? { type } : {} };
  const loaded = runChain('load', url, context, (value, merged) => defaultLoad(value, merged.format));
  return { format: loaded.format, source: asText(loaded.source) };
};

const urlOf = (id) =>
  builtinName(id) === undefined ? (id.startsWith('/') ? fileUrlOf(id) : id) : `node:${builtinName(id)}`;
const idOf = (url) => (url.startsWith('file:') ? pathOf(url) : url);

function resolveRequire(request, parent, isMain, options) {
  const context = {
    parentURL: parent?.filename ? urlOf(parent.filename) : undefined,
    conditions: conditionsFor('require'),
  };
  const last = (value, merged) => ({
    url: urlOf(underConditions(merged, () => Module._resolveFilename(idOf(value), parent, isMain, options))),
  });
  return idOf(runChain('resolve', request, context, last).url);
}

function loadRequire(filename, format) {
  const last = (url, merged) => ({ format: merged.format, source: native('module').readSource(idOf(url)) });
  const loaded = runChain('load', urlOf(filename), { format, conditions: conditionsFor('require') }, last);
  return { format: loaded.format ?? undefined, source: asText(loaded.source) };
}

function update() {
  hooks.resolve = registered.some((each) => each.resolve) ? resolveRequire : undefined;
  hooks.load = registered.some((each) => each.load) ? loadRequire : undefined;
}

exports.registerHooks = ({ resolve, load }) => {
  const { validateFunction } = require('runtime/validate');
  if (resolve !== undefined) validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validateFunction(load, 'hooks.load');
  const entry = {
    resolve,
    load,
    deregister() {
      if (registered.includes(entry)) registered.splice(registered.indexOf(entry), 1);
      update();
    },
  };
  registered.push(entry);
  update();
  return Object.freeze(entry);
};
