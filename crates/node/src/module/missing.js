// Modules that gyre does not have yet. Packages often load one without using it, so each loads, and throws on use.

const { defineMissing } = require('node/missing');

const missing = (name, members, present = {}) => defineMissing(present, name, members);

// With no inspector, a process has no address.
const inspector = missing('inspector', 'Session open close waitForDebugger', { url: () => undefined });
inspector.console = missing('inspector.console', 'debug dir error info log table trace warn');

module.exports = {
  inspector,
  'inspector/promises': inspector,
  sea: missing('sea', 'getAsset getAssetKeys getRawAsset getAssetAsBlob', { isSea: () => false }),
  sqlite: missing('sqlite', 'Database DatabaseSync Session Statement StatementSync backup'),
  trace_events: missing('trace_events', 'createTracing getEnabledCategories'),
  wasi: missing('wasi', 'WASI'),
};
