// The parts of `node:util` that name the operating system's errors and signals.

const { outOfRange } = require('runtime/errors');
const { addressError, errnoError } = require('runtime/errors/system');
const { validateNumber, validateOneOf } = require('runtime/validate');

const SIGNAL_EXIT_BASE = 128;

function getSystemErrorMap() {
  const rows = native('errors').errnoTable();
  return new Map(rows.map(([errno, name, message]) => [errno, [name, message]]));
}

let knownErrors;

function describe(errno, part) {
  validateNumber(errno, 'err');
  if (errno >= 0 || !Number.isSafeInteger(errno)) throw outOfRange('err', 'a negative integer', errno);
  knownErrors ??= getSystemErrorMap();
  return knownErrors.get(errno)?.[part] ?? `Unknown system error ${errno}`;
}

function convertProcessSignalToExitCode(signalCode) {
  const { signals } = require('node/os').constants;
  validateOneOf(signalCode, 'signalCode', Object.keys(signals));
  return SIGNAL_EXIT_BASE + signals[signalCode];
}

module.exports = {
  _errnoException: errnoError,
  _exceptionWithHostPort: addressError,
  convertProcessSignalToExitCode,
  getSystemErrorMap,
  getSystemErrorMessage: (errno) => describe(errno, 1),
  getSystemErrorName: (errno) => describe(errno, 0),
};
