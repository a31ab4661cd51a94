// Modules that gyre does not have yet. Packages often load one without using it, so each loads, and throws on use.

const { notImplemented } = require('runtime/errors');

function missing(moduleName, names, target = {}) {
  for (const name of names.split(' ')) {
    target[name] = function refuse() {
      throw notImplemented(`${moduleName}.${name}`);
    };
  }
  return target;
}

// With no inspector, a process has no address.
const inspector = missing('inspector', 'Session open close waitForDebugger', { url: () => undefined });

module.exports = {
  inspector,
  'inspector/promises': inspector,
  sea: missing('sea', 'getAsset getRawAsset getAssetAsBlob', { isSea: () => false }),
  sqlite: missing('sqlite', 'DatabaseSync StatementSync backup'),
  trace_events: missing('trace_events', 'createTracing getEnabledCategories'),
  wasi: missing('wasi', 'WASI'),
};
