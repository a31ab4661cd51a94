// What `import()` does in a `vm` script.
//
// The engine tells only the file name of the code that imports, and any script or real file may share that. So a
// script with an importer is compiled under its name plus a mark, and a `sourceURL` keeps the mark out of stacks.

const { codedError, invalidArgType } = require('runtime/errors');

const DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');
const MAY_IMPORT = /\bimport\s*[(/]/;
const MARK = /#vm-importer-(\d+)(?: line \d+ > .*)?$/;

const numbers = new WeakMap();
/** A weak reference to the importer of each number. */
const importers = new Map();
const forgetter = new FinalizationRegistry((number) => importers.delete(number));
/** By global object, the importers of the scripts that have run there, whose functions may yet import. */
const keptByRealm = new WeakMap();
let lastNumber = 0;

const refusing = (suffix, message) => () =>
  Promise.reject(codedError(TypeError, `ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING${suffix}`, message));
const withoutCallback = refusing('', 'A dynamic import callback was not specified.');
const withoutFlag = refusing('_FLAG', 'A dynamic import callback was invoked without --experimental-vm-modules');

function importerOf(filename, given) {
  if (given === DEFAULT_LOADER) return undefined;
  // A script that is named after a real file imports as that file would.
  if (given === undefined) return /^(\/|file:)/.test(filename) ? undefined : withoutCallback;
  if (typeof given !== 'function') throw invalidArgType('options.importModuleDynamically', 'Function', given);
  return require('node/process/options').hasOption('--experimental-vm-modules') ? given : withoutFlag;
}

/** Undefined if the script needs none of its own. */
function chooseImporter(source, filename, given) {
  const importer = importerOf(filename, given);
  return importer !== undefined && MAY_IMPORT.test(source) ? importer : undefined;
}

function findImporter(referrer) {
  const found = MARK.exec(referrer);
  return found === null ? undefined : (importers.get(+found[1])?.deref() ?? withoutCallback);
}

/** The source and the file name to compile. */
function marked(source, filename, importer) {
  if (!numbers.has(importer)) {
    numbers.set(importer, ++lastNumber);
    importers.set(lastNumber, new WeakRef(importer));
    forgetter.register(importer, lastNumber);
    require('node/module/sources').findImporter = findImporter;
  }
  const canRename = /^\S+$/.test(filename) && !/^\/\/[#@] sourceURL=/m.test(source);
  return [
    canRename ? `${source}\n//# sourceURL=${filename}` : source,
    `${filename}#vm-importer-${numbers.get(importer)}`,
  ];
}

function keepImporter(importer, global) {
  if (importer !== undefined) keptByRealm.getOrInsertComputed(global, () => new Set()).add(importer);
}

module.exports = { DEFAULT_LOADER, chooseImporter, keepImporter, marked };
