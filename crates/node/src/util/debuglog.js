// The loggers behind `util.debuglog`. `NODE_DEBUG` lists the sections that print, with `*` as a wildcard.

const { formatWithOptions, inspect } = require('runtime/inspect');

const patterns = (process.env.NODE_DEBUG ?? '')
  .split(',')
  .filter((name) => name !== '')
  .map((name) => new RegExp(`^${name.split('*').map(RegExp.escape).join('.*')}$`, 'i'));

function print(section, args) {
  const options = { colors: require('node/util/style').supportsColor(process.stderr) };
  process.stderr.write(`${section} ${inspect(process.pid, options)}: ${formatWithOptions(options, ...args)}\n`);
}

function loggerFor(name) {
  const section = name.toUpperCase();
  const enabled = patterns.some((pattern) => pattern.test(section));
  const debug = (...args) => {
    if (enabled) print(section, args);
  };
  debug.enabled = enabled;
  return debug;
}

module.exports = { loggerFor };
