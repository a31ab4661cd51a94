// `node:util`. Most programs want one or two of its functions, so all but the commonest load on first use.

const { format, formatWithOptions, inspect } = require('runtime/inspect');
const { host } = require('runtime/inspect/format');
const { callbackify, debuglog, deprecate, inherits, promisify } = require('node/util/functions');

host.cwd = () => process.cwd();

module.exports = {
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  inspect,
  promisify,
};

function defineLazy(name, load) {
  const settle = (value) => {
    Reflect.defineProperty(module.exports, name, { value, writable: true });
    return value;
  };
  Object.defineProperty(module.exports, name, {
    get: () => settle(load()),
    set: settle,
    enumerable: true,
    configurable: true,
  });
}

const LAZY_EXPORTS = {
  'node/util/abort': ['aborted', 'transferableAbortController', 'transferableAbortSignal'],
  'node/util/args': ['parseArgs'],
  'node/util/diff': ['diff'],
  'node/util/env': ['parseEnv'],
  'node/util/equal': ['isDeepStrictEqual'],
  'node/util/style': ['stripVTControlCharacters', 'styleText'],
  'node/util/system': [
    '_errnoException',
    '_exceptionWithHostPort',
    'convertProcessSignalToExitCode',
    'getSystemErrorMap',
    'getSystemErrorMessage',
    'getSystemErrorName',
  ],
  'node/util/values': [
    '_extend',
    'debounce',
    'getCallSites',
    'isArray',
    'markPromiseAsHandled',
    'setTraceSigInt',
    'throttle',
    'toUSVString',
  ],
  'runtime/encoding': ['TextDecoder', 'TextEncoder'],
  'runtime/mime': ['MIMEParams', 'MIMEType'],
};

for (const id in LAZY_EXPORTS) {
  for (const name of LAZY_EXPORTS[id]) defineLazy(name, () => require(id)[name]);
}
defineLazy('types', () => require('runtime/types'));
