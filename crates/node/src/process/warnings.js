// `process.emitWarning`, and the default way of showing a warning.

const { validateString } = require('runtime/validate');
const { hasOption, optionValues } = require('node/process/options');

exports.emitWarning = function emitWarning(warning, typeOrOptions, codeOrConstructor, constructorArgument) {
  let options = { type: typeOrOptions, code: codeOrConstructor, ctor: constructorArgument };
  if (typeof typeOrOptions === 'function') options = { ctor: typeOrOptions };
  else if (typeof codeOrConstructor === 'function') options = { type: typeOrOptions, ctor: codeOrConstructor };
  else if (typeOrOptions !== null && typeof typeOrOptions === 'object' && !Array.isArray(typeOrOptions)) {
    options = typeOrOptions;
  }
  const { type = 'Warning', code, ctor, detail } = options;
  validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');

  let error = warning;
  if (typeof warning === 'string') {
    error = new Error(warning);
    error.name = type || 'Warning';
    if (code !== undefined) error.code = code;
    if (typeof detail === 'string') error.detail = detail;
    Error.captureStackTrace(error, ctor ?? emitWarning);
  } else if (!(warning instanceof Error)) {
    throw require('runtime/errors').invalidArgType('warning', ['Error', 'string'], warning);
  }
  if (error.name === 'DeprecationWarning' && process.noDeprecation) return;
  if (error.name === 'DeprecationWarning' && process.throwDeprecation)
    require('node/process/uncaught').throwInTick(error);
  else process.nextTick(() => process.emit('warning', error));
};

let hasHinted = false;

exports.print = (warning) => {
  if (!(warning instanceof Error) || hasOption('--no-warnings') || process.env.NODE_NO_WARNINGS === '1') return;
  const disabled = optionValues('--disable-warning');
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (disabled.includes(warning.code) || disabled.includes(warning.name) || (isDeprecation && process.noDeprecation))
    return;

  const isTraced = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const body = isTraced && warning.stack ? warning.stack : describe(warning);
  const lines = [`(node:${process.pid}) ${warning.code ? `[${warning.code}] ` : ''}${body}`];
  if (typeof warning.detail === 'string') lines.push(warning.detail);
  if (!isTraced && !hasHinted) {
    hasHinted = true;
    const option = isDeprecation ? '--trace-deprecation' : '--trace-warnings';
    lines.push(`(Use \`gyre ${option} ...\` to show where the warning was created)`);
  }
  const file = optionValues('--redirect-warnings').at(-1) ?? process.env.NODE_REDIRECT_WARNINGS;
  if (file) require('node/fs').appendFileSync(file, `${lines.join('\n')}\n`);
  else require('node/console').error('%s', lines.join('\n'));
};

function describe(warning) {
  return typeof warning.toString === 'function' ? `${warning}` : Error.prototype.toString.call(warning);
}
