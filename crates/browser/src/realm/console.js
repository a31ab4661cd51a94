// The page's console: warnings and errors go to standard error, and the rest to standard output.

const { initConsole } = require('runtime/console');

const { print } = native('page');

const sink = {
  write: (level, line) => print(level === 'error' || level === 'warn', `${line}\n`),
  inspectOptions: () => undefined,
  clear() {},
};

exports.console = initConsole({}, sink);
