// `node:vm`.

const natives = native('vm');
const { codedError, describeType, invalidArgType, notImplemented } = require('runtime/errors');
const {
  validateArray,
  validateBoolean,
  validateBuffer,
  validateInt32,
  validateObject,
  validateString,
  validateUint32,
} = require('runtime/validate');
const { contexts, createContext: makeContext, runOverSandbox } = require('node/vm/context');
const { DEFAULT_LOADER, chooseImporter, keepImporter, marked } = require('node/vm/importers');

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER: DEFAULT_LOADER,
  DONT_CONTEXTIFY: Symbol('vm_context_no_contextify'),
});

const RealFunction = Function;

const asOptions = (options) => (typeof options === 'string' ? { filename: options } : options);

function contextOf(object, name = 'contextifiedObject') {
  if (isContext(object)) return contexts.get(object);
  const message = `The "${name}" argument must be an vm.Context. Received ${describeType(object)}`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

function originOf(options, defaultName) {
  validateObject(options, 'options');
  const { filename = defaultName, lineOffset = 0, columnOffset = 0 } = options;
  validateString(filename, 'options.filename');
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  return { filename, line: Math.max(0, 1 + lineOffset), column: Math.max(1, 1 + columnOffset) };
}

function watched(options, run) {
  validateObject(options, 'options');
  const { timeout, breakOnSigint = false, displayErrors = true } = options;
  if (timeout !== undefined) validateUint32(timeout, 'options.timeout', 1);
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
  validateBoolean(displayErrors, 'options.displayErrors');
  return timeout === undefined && !breakOnSigint ? run() : natives.runWatched(run, timeout, breakOnSigint);
}

class Script {
  #source;
  #origin;
  #importer;
  #forGlobal;
  /** Code that runs over a sandbox is compiled differently, so that form is made when first needed. */
  #forScope;

  constructor(code, options = {}) {
    this.#source = `${code}`;
    this.#origin = originOf(asOptions(options), 'evalmachine.<anonymous>');
    if (options.cachedData !== undefined) validateBuffer(options.cachedData, 'options.cachedData');
    if (options.produceCachedData !== undefined)
      validateBoolean(options.produceCachedData, 'options.produceCachedData');
    const importer = chooseImporter(this.#source, this.#origin.filename, options.importModuleDynamically);
    // Compiled as it was given first, so that a syntax error names the script.
    const compiled = this.#compile(false);
    this.#importer = importer;
    if (importer === undefined) this.#forGlobal = compiled;
    this.sourceMapURL = /\/\/[#@] sourceMappingURL=(\S+)\s*$/.exec(
      this.#source.slice(this.#source.lastIndexOf('\n//') + 1),
    )?.[1];
    // No bytecode from outside is trusted, and V8 may reject any cache too, so callers are ready for this.
    if (options.cachedData !== undefined) this.cachedDataRejected = true;
    if (options.produceCachedData) this.cachedDataProduced = false;
  }

  runInThisContext(options = {}) {
    keepImporter(this.#importer, globalThis);
    this.#forGlobal ??= this.#compile(false);
    return watched(options, () => natives.run(this.#forGlobal));
  }

  runInContext(object, options = {}) {
    const context = contextOf(object);
    const { global, scope } = context;
    keepImporter(this.#importer, global);
    if (scope === undefined) {
      this.#forGlobal ??= this.#compile(false);
      return watched(options, () => natives.runInRealm(this.#forGlobal, global));
    }
    this.#forScope ??= this.#compile(true);
    return runOverSandbox(context, () => watched(options, () => natives.runInRealm(this.#forScope, global, scope)));
  }

  runInNewContext(object, options = {}) {
    const { contextCodeGeneration: codeGeneration, microtaskMode } = options ?? {};
    return this.runInContext(createContext(object, { codeGeneration, microtaskMode }), options);
  }

  /** An empty cache, which is rejected like any other. */
  createCachedData() {
    return require('node/buffer').Buffer.alloc(0);
  }

  #compile(forScope) {
    const { filename, line, column } = this.#origin;
    const [source, name] = this.#importer ? marked(this.#source, filename, this.#importer) : [this.#source, filename];
    return natives.compile(source, name, line, column, forScope);
  }
}

function isContext(object) {
  if (object === null || typeof object !== 'object') throw invalidArgType('object', 'Object', object);
  return contexts.has(object);
}

function createContext(object = {}, options = {}) {
  const isPlainRealm = object === constants.DONT_CONTEXTIFY;
  if (!isPlainRealm && isContext(object)) return object;
  validateObject(options, 'options');
  if (options.name !== undefined) validateString(options.name, 'options.name');
  if (options.origin !== undefined) validateString(options.origin, 'options.origin');
  if (options.codeGeneration !== undefined) validateObject(options.codeGeneration, 'options.codeGeneration');
  const { strings = true, wasm = true } = options.codeGeneration ?? {};
  validateBoolean(strings, 'options.codeGeneration.strings');
  validateBoolean(wasm, 'options.codeGeneration.wasm');
  if (options.microtaskMode !== undefined) throw notImplemented("A context's own microtask queue (microtaskMode)");
  const context = makeContext(isPlainRealm ? undefined : object, strings);
  if (!wasm) delete contexts.get(context).global.WebAssembly;
  return context;
}

/** Text that is pasted into a wrapper could close it. The `Function` constructor parses each part alone. */
function checkFunction(head, body, filename, line) {
  try {
    new RealFunction(head, body);
  } catch (error) {
    // An ordinary mistake is reported from here, with its file and line.
    natives.compile(`(function (${head}) {\n${body}\n})`, filename, Math.max(0, line - 1), 1, false);
    throw error;
  }
}

function compileFunction(code, parameters = [], options = {}) {
  validateString(code, 'code');
  validateArray(parameters, 'params');
  for (const [index, name] of parameters.entries()) validateString(name, `params[${index}]`);
  const { filename, line } = originOf(options, '');
  const { parsingContext, contextExtensions = [], importModuleDynamically } = options;
  validateArray(contextExtensions, 'options.contextExtensions');
  const [head, body] = [parameters.join(', '), code.replace(/^#!/, '//')];
  checkFunction(head, body, filename, line);
  // The body goes on a line of its own, and each extension becomes a `with` around the function.
  const scopes = contextExtensions.map((_, index) => `with (arguments[${index}])`).join(' ');
  const source = `(function () { ${scopes} return function (${head}) {\n${body}\n} })`;
  const script = new Script(source, { filename, lineOffset: line - 2, importModuleDynamically });
  return (parsingContext === undefined ? script.runInThisContext() : script.runInContext(parsingContext))(
    ...contextExtensions,
  );
}

function runInContext(code, object, options = {}) {
  contextOf(object);
  return new Script(code, options).runInContext(object, asOptions(options));
}

function runInNewContext(code, object, options = {}) {
  return new Script(code, options).runInNewContext(object, asOptions(options));
}

function runInThisContext(code, options = {}) {
  return new Script(code, options).runInThisContext(asOptions(options));
}

module.exports = {
  Script,
  compileFunction,
  constants,
  createContext,
  createScript: (code, options) => new Script(code, options),
  isContext,
  measureMemory: () => Promise.reject(notImplemented('vm.measureMemory')),
  runInContext,
  runInNewContext,
  runInThisContext,
};
