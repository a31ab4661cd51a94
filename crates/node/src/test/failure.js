// Why a test failed: an error whose `failureType` says how, and whose `cause` is what was thrown, or a sentence.

const CANCELLATIONS = new Set(['cancelledByParent', 'testAborted', 'testTimeoutFailure']);

function failure(failureType, cause) {
  const text = cause?.message ?? cause;
  const error = new Error(typeof text === 'string' ? text : require('runtime/inspect').inspect(text));
  error.stack = `Error [ERR_TEST_FAILURE]: ${error.message}`;
  return Object.assign(error, { code: 'ERR_TEST_FAILURE', failureType, cause });
}

const isFailure = (error) => error?.code === 'ERR_TEST_FAILURE';
const asFailure = (failureType, error) => (isFailure(error) ? error : failure(failureType, error));
const isCancellation = (error) => CANCELLATIONS.has(error?.failureType);
const causeOf = (error) => (isFailure(error) ? error.cause : error);

const timedOut = (timeout) => failure('testTimeoutFailure', `test timed out after ${timeout}ms`);

module.exports = { asFailure, causeOf, failure, isCancellation, timedOut };
