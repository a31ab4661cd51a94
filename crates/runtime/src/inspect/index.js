// `inspect`, as Node 26 has it. This file is only the front: the printer loads with the first object.

const { colors, paint, plain, styles } = require('runtime/inspect/colors');
const { defaults, format, formatWithOptions } = require('runtime/inspect/format');

function resolveSettings(options, legacyDepth, legacyColors) {
  const settings = { ...defaults };
  if (legacyDepth !== undefined) settings.depth = legacyDepth;
  if (legacyColors !== undefined) settings.colors = legacyColors;
  if (typeof options === 'boolean') settings.showHidden = options;
  else if (options) for (const key of Object.keys(options)) settings[key] = options[key];
  settings.stylize = settings.colors ? paint : (settings.stylize ?? plain);
  settings.maxArrayLength ??= Infinity;
  settings.maxStringLength ??= Infinity;
  return settings;
}

function inspect(value, options) {
  const settings = resolveSettings(options, arguments[2], arguments[3]);
  if ((typeof value !== 'object' || value === null) && typeof value !== 'function') {
    return require('runtime/inspect/primitives').showPrimitive(value, settings, 0);
  }
  const { Printer } = require('runtime/inspect/printer');
  return new Printer(settings).show(value, 0);
}

inspect.custom = Symbol.for('nodejs.util.inspect.custom');
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaults,
  set(options) {
    require('runtime/validate').validateObject(options, 'options');
    Object.assign(defaults, options);
  },
});
inspect.colors = colors;
inspect.styles = styles;

module.exports = { format, formatWithOptions, inspect };
