// Code that is given on the command line or on standard input, and `--check`.

const { Module, compileBody, formatOf, makeRequire } = require('node/module/commonjs');
const { toJavaScript } = require('node/module/formats');
const { inlineSources } = require('node/module/sources');
const { optionValues } = require('node/process/options');
const { readSource } = native('module');

/** Unlike a CommonJS module, a script may declare names such as `__filename` for itself. */
function isScript(source, name) {
  try {
    native('vm').compile(source, name, 1, 1, false);
    return true;
  } catch {
    return false;
  }
}

/** Code with no file name to go by is TypeScript if it is not JavaScript. */
function prepareInline(source, name) {
  const format = optionValues('--input-type').at(-1);
  if (format !== undefined) return toJavaScript(source, name, format);
  if (isScript(source, name)) return { source, format: 'commonjs' };
  try {
    exports.checkSource(source, name);
  } catch (error) {
    try {
      return toJavaScript(source, name, 'typescript');
    } catch {
      throw error;
    }
  }
  return toJavaScript(source, name);
}

/** Gives a script the variables that a CommonJS module has, and the built-in modules by name. */
function exposeModule(name) {
  const owner = new Module(name);
  owner.filename = `${process.cwd()}/${name}`;
  owner.paths = Module._nodeModulePaths(process.cwd());
  const { builtinModules, loadBuiltin } = require('node/module/builtins');
  const free = builtinModules.filter((id) => /^\w+$/.test(id) && !/^(console|crypto|process|module)$/.test(id));
  native('builtins').defineLazily(globalThis, free.join(' '), (id) => {
    Object.defineProperty(globalThis, id, { value: loadBuiltin(id), writable: true, configurable: true });
  });
  const require_ = makeRequire(owner);
  Object.assign(globalThis, {
    __filename: name,
    __dirname: '.',
    module: owner,
    exports: owner.exports,
    require: require_,
  });
}

exports.evaluate = (name, text, print) => {
  inlineSources.set(name, text);
  const { source, format } = prepareInline(text, name);
  if (format === 'module') {
    if (print)
      throw require('runtime/errors').codedError(
        Error,
        'ERR_EVAL_ESM_CANNOT_PRINT',
        '--print cannot be used with ESM input',
      );
    require('node/module/esm').runInline(source);
    return;
  }
  exposeModule(name);
  // The Web's global of this name would win. As in Node, only code that mentions it pays for the module.
  if (name === '[eval]' && /\bcrypto\b/.test(source)) {
    Object.defineProperty(globalThis, 'crypto', { value: require('node/crypto'), writable: true, configurable: true });
  }
  const { compile, run } = native('vm');
  const result = run(compile(source, name, 1, 1, false));
  if (print) process.on('exit', () => require('node/console').log(result));
};

exports.checkSource = (text, name, declaredFormat) => {
  inlineSources.set(name, text);
  const { source, format } = toJavaScript(text, name, declaredFormat);
  if (format === 'module') native('es_modules').compile(source, name);
  else compileBody(source, name);
};

exports.checkFile = (path) => {
  const filename = Module._resolveFilename(path, null, true);
  exports.checkSource(readSource(filename), filename, formatOf(filename));
};
