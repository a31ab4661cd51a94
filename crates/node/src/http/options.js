// The options that servers and requests share, and the command-line flags behind them.

const { hasOption, optionValues } = require('node/process/options');
const { DEFAULT_MAX_HEAD_SIZE } = require('runtime/http');
const { validateBoolean, validateInteger, validateOneOf } = require('runtime/validate');

const DEFAULT_MAX_FIELDS = 1000;

const maxHeaderSize = Number(optionValues('--max-http-header-size').at(-1) ?? DEFAULT_MAX_HEAD_SIZE);
const isInsecureByDefault = hasOption('--insecure-http-parser');
let hasWarned = false;

function optionalBoolean(options, name) {
  const value = options[name];
  if (value !== undefined) validateBoolean(value, `options.${name}`);
  return value;
}

function optionalCount(options, name) {
  const value = options[name];
  if (value !== undefined) validateInteger(value, name, 0);
  return value;
}

/** Copies the options that govern parsing to a server or request. */
function storeParsingOptions(target, options) {
  target.maxHeaderSize = optionalCount(options, 'maxHeaderSize');
  target.insecureHTTPParser = optionalBoolean(options, 'insecureHTTPParser');
  const { httpValidation } = options;
  if (httpValidation !== undefined) {
    validateOneOf(httpValidation, 'options.httpValidation', ['strict', 'relaxed', 'insecure']);
    if (target.insecureHTTPParser !== undefined) {
      const reason = 'cannot be used together with options.insecureHTTPParser';
      throw require('node/http/errors').invalidArgValue('options.httpValidation', httpValidation, reason);
    }
  }
  target.httpValidation = httpValidation;
  target.joinDuplicateHeaders = optionalBoolean(options, 'joinDuplicateHeaders');
}

/** 'strict', 'relaxed' or 'insecure', for a server or request. */
function leniencyOf({ httpValidation, insecureHTTPParser }) {
  if (httpValidation !== undefined) return httpValidation;
  if (insecureHTTPParser === undefined && isInsecureByDefault && !hasWarned) {
    hasWarned = true;
    process.emitWarning('Using insecure HTTP parsing');
  }
  return (insecureHTTPParser ?? isInsecureByDefault) ? 'insecure' : 'strict';
}

const maxHeadSizeOf = (owner) => (owner.maxHeaderSize > 0 ? owner.maxHeaderSize : maxHeaderSize);

function maxFieldsOf({ maxHeadersCount }) {
  if (typeof maxHeadersCount !== 'number') return DEFAULT_MAX_FIELDS;
  return maxHeadersCount >= 1 ? Math.floor(maxHeadersCount) : Infinity;
}

/** The keys of the fields whose values are to be joined on one line, or null. */
const uniqueKeysOf = ({ uniqueHeaders }) =>
  Array.isArray(uniqueHeaders) ? new Set(uniqueHeaders.map((name) => name.toLowerCase())) : null;

module.exports = {
  leniencyOf,
  maxFieldsOf,
  maxHeaderSize,
  maxHeadSizeOf,
  optionalBoolean,
  optionalCount,
  storeParsingOptions,
  uniqueKeysOf,
};
