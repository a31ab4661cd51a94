// Whether a name in a certificate covers a host or an email address, by the rules of OpenSSL's X509_check_host and
// X509_check_email. TLS has stricter ones of its own.

const { validateBoolean, validateObject, validateString } = require('runtime/validate');
const { errors } = require('node/crypto/common');

const DEFAULTS = { wildcards: true, partialWildcards: true, multiLabelWildcards: false, singleLabelSubdomains: false };
/** One star, at either end of a first label that has two more after it. */
const WILDCARD_NAME = /^(?!xn--)(\*[a-z\d-]*|[a-z\d][a-z\d-]*\*)(\.[a-z\d]([a-z\d-]*[a-z\d])?){2,}$/;

const foldCase = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

function readRules(options = {}) {
  validateObject(options, 'options');
  const { subject = 'default' } = options;
  validateString(subject, 'options.subject');
  if (!['default', 'always', 'never'].includes(subject)) throw errors().invalidArgValue('options.subject', subject);
  const rules = { subject };
  for (const [name, fallback] of Object.entries(DEFAULTS)) {
    rules[name] = options[name] === undefined ? fallback : options[name];
    validateBoolean(rules[name], `options.${name}`);
  }
  return rules;
}

function wildcardCovers(pattern, host, rules) {
  const [before, after] = pattern.split('*');
  if (host.length < pattern.length - 1 || !host.startsWith(before) || !host.endsWith(after)) return false;
  const covered = host.slice(before.length, host.length - after.length);
  if (before === '' && after.startsWith('.')) {
    return covered === '*' || (rules.multiLabelWildcards ? /^[a-z\d.-]+$/ : /^[a-z\d-]+$/).test(covered);
  }
  return rules.partialWildcards && !host.startsWith('xn--') && /^([a-z\d-]*|\*)$/.test(covered);
}

/** A `wanted` that starts with a dot asks for any name below it. */
function coversHost(name, wanted, rules) {
  const [pattern, host] = [foldCase(name), foldCase(wanted)];
  if (pattern === host) return true;
  if (host.length > 1 && host.startsWith('.')) {
    return pattern.endsWith(host) && !(rules.singleLabelSubdomains && pattern.slice(0, -host.length).includes('.'));
  }
  return rules.wildcards && WILDCARD_NAME.test(pattern) && wildcardCovers(pattern, host, rules);
}

const foldDomain = (address) => address.replace(/@[^@]*$/, foldCase);
const coversEmail = (name, wanted) => foldDomain(name) === foldDomain(wanted);

/** By default the subject's names count only if there are no alternative names of the kind. */
function namesToTry(altNames, subjectNames, { subject }) {
  const usesSubject = subject === 'always' || (subject === 'default' && altNames.length === 0);
  return usesSubject ? [...altNames, ...subjectNames] : altNames;
}

module.exports = { coversEmail, coversHost, namesToTry, readRules };
