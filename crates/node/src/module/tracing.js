// The diagnostics channels `module.require` and `module.import`. This file loads when one gets a subscriber.

const { tracingChannel } = require('node/diagnostics_channel');
const { hooks } = require('node/module/commonjs');

const requires = tracingChannel('module.require');
const imports = tracingChannel('module.import');

hooks.traceRequire = (load, id, parent) =>
  requires.traceSync(load, { __proto__: null, parentFilename: parent?.filename, id }, null, id, parent);
hooks.traceImport = (load, url, parentURL) => imports.tracePromise(load, { __proto__: null, parentURL, url });
