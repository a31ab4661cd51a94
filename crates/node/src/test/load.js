// Imports a module that was named on the command line: a path, or a package that the working directory can see.

const { createRequire } = require('node/module');
const { isAbsolute, resolve } = require('node/path');
const { pathToFileURL } = require('node/url');

function importFromCwd(specifier) {
  if (/^(?:file|data|node):/.test(specifier)) return import(specifier);
  const isPath = isAbsolute(specifier) || specifier.startsWith('.');
  const path = isPath ? resolve(specifier) : createRequire(resolve('[test]')).resolve(specifier);
  return import(pathToFileURL(path).href);
}

module.exports = { importFromCwd };
