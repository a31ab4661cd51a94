// node:repl.

const { moduleNames } = require('node/repl/context');
const { Recoverable, isValidSyntax } = require('node/repl/evaluate');
const { REPLServer, REPL_MODE_SLOPPY, REPL_MODE_STRICT, writer } = require('node/repl/server');

module.exports = {
  start: (...args) => new REPLServer(...args),
  writer,
  REPLServer,
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  isValidSyntax,
};

for (const name of ['builtinModules', '_builtinLibs'])
  Object.defineProperty(module.exports, name, { get: moduleNames });
