// The test runner's command-line options, and the checks of the options that several functions share.

const { invalidArgType, invalidArgValue } = require('runtime/errors');
const { validateAbortSignal, validateNumber, validateUint32 } = require('runtime/validate');
const { hasOption, optionValues } = require('node/process/options');

const LONGEST_TIMEOUT = 2 ** 31 - 1;

const lastNumber = (flag) => Number(optionValues(flag).at(-1)) || undefined;

/** `text` is a pattern, bare or as `/pattern/flags`. */
function toRegExp(text, name) {
  const [, source = text, flags] = /^\/(.*)\/([a-z]*)$/.exec(text) ?? [];
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw invalidArgValue(name, text, `is an invalid regular expression. ${error.message}`);
  }
}

const patternsOf = (flag) => optionValues(flag).map((text) => toRegExp(text, flag));

function parseShard(text) {
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (index === undefined) throw invalidArgValue('--test-shard', text, 'must be in the form of <index>/<total>');
  return { index: Number(index), total: Number(total) };
}

/** Under the names that `run()` gives them. */
function commandLineSettings() {
  return {
    concurrency: lastNumber('--test-concurrency'),
    forceExit: hasOption('--test-force-exit'),
    isolation: optionValues('--test-isolation').at(-1),
    only: hasOption('--test-only'),
    shard: optionValues('--test-shard').map(parseShard).at(-1),
    testNamePatterns: patternsOf('--test-name-pattern'),
    testSkipPatterns: patternsOf('--test-skip-pattern'),
    timeout: lastNumber('--test-timeout'),
    updateSnapshots: hasOption('--test-update-snapshots'),
  };
}

function validateLimits({ timeout, signal }) {
  if ((timeout ?? Infinity) !== Infinity) validateNumber(timeout, 'options.timeout', 0, LONGEST_TIMEOUT);
  validateAbortSignal(signal, 'options.signal');
}

/** How many may run at once: `most` for true, and `usual` when it is not given. */
function resolveConcurrency(concurrency, usual, most) {
  if (concurrency === undefined || concurrency === null) return usual;
  if (typeof concurrency === 'boolean') return concurrency ? most : 1;
  if (typeof concurrency !== 'number') throw invalidArgType('options.concurrency', ['boolean', 'number'], concurrency);
  validateUint32(concurrency, 'options.concurrency', 1);
  return concurrency;
}

module.exports = { commandLineSettings, LONGEST_TIMEOUT, resolveConcurrency, toRegExp, validateLimits };
