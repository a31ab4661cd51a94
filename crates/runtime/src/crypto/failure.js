// Errors from the natives. Programs match on OpenSSL's codes and wording, so those are kept.

const { codedError, notImplemented } = require('runtime/errors');

/** `message` reads `error:NUMBER:library::reason`. */
function opensslError(code, message) {
  const [, , library, , reason] = message.split(':');
  return Object.assign(new Error(message), { opensslErrorStack: [message], library, reason, code });
}

/** The error for a `Failure` of failure.rs. */
function nativeFailure(code, message) {
  if (code === 'ERR_GYRE_NOT_IMPLEMENTED') return notImplemented(message);
  if (code.startsWith('ERR_OSSL')) return opensslError(code, message);
  return codedError(code === 'ERR_MISSING_PASSPHRASE' ? TypeError : Error, code, message);
}

module.exports = { nativeFailure, opensslError };
