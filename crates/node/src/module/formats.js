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
    native('module').compileModule(source, filename);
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

function parseJson(source, filename) {
  try {
    return JSON.parse(source);
  } catch (error) {
    error.message = `${filename}: ${error.message}`;
    throw error;
  }
}

module.exports = { detectFormat, isModuleSyntax, parseJson };
