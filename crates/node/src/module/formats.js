// Telling and reading the formats of modules.

const { compileBody } = require('node/module/commonjs');

/** The engine's messages for `import`, `export` and `import.meta` outside a module. */
const ONLY_IN_MODULES = /^(import|export) declarations may only appear at top level of a module|^import\.meta may only/;

/** Whether `error`, from compiling `source` as CommonJS, came about because it is an ES module. */
function isModuleSyntax(error, source, filename) {
  if (!(error instanceof SyntaxError)) return false;
  if (ONLY_IN_MODULES.test(error.message)) return true;
  // A top-level await fails in many ways, and so does declaring `require` or `module` anew.
  try {
    native('es_modules').compile(source, filename);
    return true;
  } catch {
    return false;
  }
}

/** `commonjs` or `module`, for a source whose file does not say. */
function detectFormat(source, filename) {
  try {
    compileBody(source, filename);
  } catch (error) {
    if (isModuleSyntax(error, source, filename)) return 'module';
  }
  return 'commonjs';
}

/** Replaces types with spaces, so that every line and column stays where it was. */
function stripTypes(source, name) {
  if (name.includes('/node_modules/')) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${name}"`;
    throw require('runtime/errors').codedError(Error, 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
  }
  const stripped = native('module').stripTypes(source);
  if (typeof stripped === 'string') return stripped;
  const [code, message, offset] = stripped;
  const lines = source.slice(0, offset).split('\n');
  const place = { fileName: name, lineNumber: lines.length, columnNumber: [...lines.at(-1)].length + 1 };
  throw Object.assign(require('runtime/errors').codedError(SyntaxError, code, message), place);
}

/** `{ source, format }` with no TypeScript in either. The format stays undefined if only the syntax can tell. */
function withoutTypes(source, name, format) {
  if (!format?.endsWith('typescript')) return { source, format };
  return { source: stripTypes(source, name), format: format === 'typescript' ? undefined : format.split('-')[0] };
}

/** The same, with the format settled. */
function toJavaScript(text, name, declaredFormat) {
  const { source, format } = withoutTypes(text, name, declaredFormat);
  return { source, format: format ?? detectFormat(source, name) };
}

function parseJson(source, filename) {
  try {
    return JSON.parse(source);
  } catch (error) {
    error.message = `${filename}: ${error.message}`;
    throw error;
  }
}

module.exports = { isModuleSyntax, parseJson, stripTypes, toJavaScript, withoutTypes };
