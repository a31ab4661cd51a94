// Rejections that a checkpoint left unhandled, and those handled too late.

const { codedError } = require('runtime/errors');
const { setContext } = require('runtime/context');
const { handle } = require('node/process/uncaught');
const { classOf } = native('introspect');

const mode = require('node/process/options').optionValues('--unhandled-rejections').at(-1) ?? 'throw';

/** The number given to each promise that has been reported. */
const reported = new WeakMap();
let lastNumber = 0;

const isErrorLike = (reason) =>
  classOf(reason) === 'Error' || (Object(reason) === reason && Object.hasOwn(reason, 'stack'));
const show = (reason) =>
  typeof reason === 'string' ? reason : require('runtime/inspect').inspect(reason, { depth: 0 });

const CAUSES =
  'This error originated either by throwing inside of an async function without a catch block, or by rejecting a promise which was not handled with .catch().';

function throwAsUncaught(reason) {
  let error = reason;
  if (!isErrorLike(reason)) {
    error = codedError(
      Error,
      'ERR_UNHANDLED_REJECTION',
      `${CAUSES} The promise rejected with the reason "${show(reason)}".`,
    );
    error.name = 'UnhandledPromiseRejection';
    require('runtime/errors/stack').setStackHeader(error, undefined);
  }
  handle(error, 'unhandledRejection');
}

function warn(reason, number) {
  const type = 'UnhandledPromiseRejectionWarning';
  process.emitWarning(isErrorLike(reason) ? `${reason.stack}` : show(reason), type);
  process.emitWarning(`Unhandled promise rejection. ${CAUSES} (rejection id: ${number})`, type);
}

function reportUnhandled(promise, reason) {
  reported.set(promise, ++lastNumber);
  if (mode === 'strict') throwAsUncaught(reason);
  const hasListener = process.emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (hasListener && mode !== 'warn')) return;
  if (mode === 'throw') return throwAsUncaught(reason);
  warn(reason, lastNumber);
  if (mode === 'warn-with-error-code') process.exitCode = 1;
}

exports.report = (handled, unhandled) => {
  for (const promise of handled) {
    if (reported.has(promise) && !process.emit('rejectionHandled', promise)) {
      const message = `Promise rejection was handled asynchronously (rejection id: ${reported.get(promise)})`;
      process.emitWarning(message, 'PromiseRejectionHandledWarning');
    }
  }
  for (const [promise, reason, context] of unhandled) {
    setContext(context);
    // An earlier listener of this batch may have attached a handler.
    if (!native('introspect').isHandled(promise)) reportUnhandled(promise, reason);
  }
  setContext(undefined);
};
