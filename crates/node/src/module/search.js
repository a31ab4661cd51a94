// The less travelled parts of a `require`: extra search paths, and its errors.

const { Module, dirname, isRelative } = require('node/module/commonjs');
const { getEnv } = native('process');

let globalPaths;

exports.readGlobalPaths = () => {
  const home = getEnv('HOME');
  globalPaths = [
    ...(getEnv('NODE_PATH')?.split(':').filter(Boolean) ?? []),
    ...(home ? [`${home}/.node_modules`, `${home}/.node_libraries`] : []),
    native('module').absolute(`${dirname(process.execPath)}/../lib/node`),
  ];
  return globalPaths;
};

exports.globalPaths = () => globalPaths ?? exports.readGlobalPaths();

/** For `require.resolve(request, { paths })`. */
exports.pathsFrom = (request, folders) => {
  if (!Array.isArray(folders)) throw require('runtime/errors').invalidArgValue('options.paths', folders);
  if (folders.some((folder) => typeof folder !== 'string')) {
    throw require('runtime/errors').invalidArgType('paths', 'array of strings', folders);
  }
  if (isRelative(request)) return folders;
  const from = (folder) => Module._resolveLookupPaths(request, { paths: Module._nodeModulePaths(folder) });
  return [...new Set(folders.flatMap(from))];
};

exports.notFound = (request, parent) => {
  const requireStack = [];
  for (let module = parent; module; module = module.parent) requireStack.push(module.filename || module.id);
  const chain = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  return Object.assign(new Error(`Cannot find module '${request}'${chain}`), {
    code: 'MODULE_NOT_FOUND',
    requireStack,
  });
};

exports.unknownBuiltin = (id) =>
  require('runtime/errors').codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${id}`);

exports.invalidId = (id) => {
  const { invalidArgType, invalidArgValue } = require('runtime/errors');
  return id === '' ? invalidArgValue('id', id, 'must be a non-empty string') : invalidArgType('id', 'string', id);
};
