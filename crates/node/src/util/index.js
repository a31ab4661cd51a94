// `node:util`. Most programs want one or two of its functions, so all but the commonest load on first use.

const { defineLazily, lazyObject } = native('builtins');
const { format, formatWithOptions, inspect } = require('runtime/inspect');
const { host } = require('runtime/inspect/format');
const { callbackify, debuglog, deprecate, inherits, promisify } = require('node/util/functions');

host.cwd = () => process.cwd();

const util = Object.assign(lazyObject(Object.prototype), {
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  inspect,
  promisify,
});

const LAZY_EXPORTS = {
  'node/util/abort': 'aborted transferableAbortController transferableAbortSignal',
  'node/util/args': 'parseArgs',
  'node/util/diff': 'diff',
  'node/util/env': 'parseEnv',
  'node/util/equal': 'isDeepStrictEqual isPartialDeepStrictEqual',
  'node/util/pacing': 'debounce throttle',
  'node/util/style': 'stripVTControlCharacters styleText',
  'node/util/system': `_errnoException _exceptionWithHostPort convertProcessSignalToExitCode
    getSystemErrorMap getSystemErrorMessage getSystemErrorName`,
  'node/util/values': '_extend getCallSites isArray markPromiseAsHandled setTraceSigInt toUSVString',
  'runtime/encoding': 'TextDecoder TextEncoder',
  'runtime/mime': 'MIMEParams MIMEType',
};

function define(name, value) {
  Object.defineProperty(util, name, { value, writable: true, enumerable: true, configurable: true });
}

for (const id in LAZY_EXPORTS) defineLazily(util, LAZY_EXPORTS[id], (name) => define(name, require(id)[name]));
defineLazily(util, 'types', (name) => define(name, require('runtime/types')));

module.exports = util;
