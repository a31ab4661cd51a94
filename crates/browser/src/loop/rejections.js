// Rejections that nothing handles: https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections

const { SOURCE, queueTask, realmOf } = require('browser/loop');

const { isHandled } = native('introspect');

const reported = new WeakSet();

function announce(type, promise, reason) {
  return realmOf(promise, 'Promise').require('browser/realm/errors').reportRejection(type, promise, reason);
}

function reportUnhandled(rejections) {
  for (const [promise, reason] of rejections) {
    if (isHandled(promise)) continue;
    announce('unhandledrejection', promise, reason);
    if (!isHandled(promise)) reported.add(promise);
  }
}

/** Called at the end of a checkpoint, with two lists of promises and their reasons. */
exports.notify = (handled, unhandled) => {
  for (const [promise, reason] of handled) {
    if (reported.delete(promise)) queueTask(SOURCE.dom, () => announce('rejectionhandled', promise, reason));
  }
  if (unhandled.length > 0) queueTask(SOURCE.dom, () => reportUnhandled(unhandled));
};
